/** The six-piece endgame tables, which are built only on request. */
import type { Message } from "../../api/types";
import { Button } from "../../design/Button";
import { language, say, t } from "../../words";
import type { PartProps } from "./api";

export function Endgames({ panel: { endgames }, change }: PartProps) {
  const { game, built, building, done, problem } = endgames;
  const turn = (preset: string, on: boolean) => change("PUT", `/endgames/${preset}`, { on });
  const share = done.toLocaleString(language(), { style: "percent", maximumFractionDigits: 0 });
  return (
    <section class="card stack">
      <h2>{t("parlour.endgames")}</h2>
      <p class="soft">{t("parlour.endgames.about")}</p>
      <ul class="bare-list entries">
        {Object.entries(built).map(([preset, isBuilt]) => (
          <li key={preset}>
            <span>
              <strong>{t(`${game}.preset.${preset}`)}</strong>
              {preset === building ? (
                <label class="building soft small">
                  <progress value={done} />
                  {share}
                </label>
              ) : (
                <span class="soft small">
                  {t(isBuilt ? "parlour.endgames.built" : "parlour.endgames.not_built")}
                </span>
              )}
            </span>
            {preset === building && (
              <Button onClick={() => turn(preset, false)}>{t("parlour.endgames.pause")}</Button>
            )}
            {preset !== building && !isBuilt && (
              <Button disabled={building !== null} onClick={() => turn(preset, true)}>
                {t("parlour.endgames.build")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {building && <p class="soft small">{t("parlour.endgames.meanwhile")}</p>}
      {problem && <p class="notice bad">{say(problem as Message)}</p>}
    </section>
  );
}
