/** Those who have signed up and wait. An organiser accepts them, and puts lone players together. */
import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { t } from "../../words";
import type { Shown } from "./feed";

type SignUp = Schema<"SignUpLine">;

export function SignUps({ feed, view }: Shown) {
  const [ticked, setTicked] = useState<string[]>([]);
  const { sign_ups: waiting, team_size: size } = view;
  if (waiting.length === 0) return null;
  const whole = waiting.filter(({ names }) => names.length === size);
  const together = waiting.filter(({ id }) => ticked.includes(id));
  const accept = (teams: SignUp[][]) =>
    feed.act({ action: "accept", teams: teams.map((team) => team.map(({ id }) => id)) });
  const toggle = (id: string) =>
    setTicked(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked, id]);
  return (
    <section class="stack">
      <h2>{t("tournament.sign_ups", { count: waiting.length })}</h2>
      {whole.length > 1 && (
        <Button kind="primary" icon="check" onClick={() => accept(whole.map((each) => [each]))}>
          {t("tournament.sign_ups.accept_all", { count: whole.length })}
        </Button>
      )}
      <ul class="card bare-list entrants">
        {waiting.map((each) => {
          const name = each.team_name ?? each.names.join(" + ");
          return (
            <li key={each.id}>
              <span>
                {name}
                {each.team_name && <small class="soft">{each.names.join(" + ")}</small>}
                {each.names.length < size && (
                  <small class="soft">{t("tournament.sign_ups.alone")}</small>
                )}
                {each.known.length > 0 && (
                  <small class="soft">
                    {t("tournament.sign_ups.known", { names: each.known })}
                  </small>
                )}
              </span>
              {each.names.length === size ? (
                <Button
                  icon="check"
                  label={t("tournament.sign_ups.accept", { name })}
                  onClick={() => accept([[each]])}
                />
              ) : (
                <label class="tick">
                  <input
                    type="checkbox"
                    aria-label={name}
                    checked={ticked.includes(each.id)}
                    onChange={() => toggle(each.id)}
                  />
                </label>
              )}
              <Button
                kind="quiet"
                icon="close"
                label={t("tournament.sign_ups.decline", { name })}
                onClick={() => feed.act({ action: "decline", sign_up: each.id })}
              />
            </li>
          );
        })}
      </ul>
      {whole.length < waiting.length && (
        <Button
          icon="people"
          disabled={together.flatMap(({ names }) => names).length !== size}
          onClick={() => accept([together])}
        >
          {t("tournament.sign_ups.together")}
        </Button>
      )}
    </section>
  );
}
