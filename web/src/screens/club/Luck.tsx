/** Who plays best and who is luckiest, and how sure that is. */
import type { Schema } from "../../api/types";
import { language, t } from "../../words";
import { type Filtered, useFigures } from "./Figures";

type GameLuck = Schema<"GameLuck">;

export function Luck(props: Filtered) {
  const { value } = useFigures<Schema<"LuckAndSkill">>(props, "luck");
  if (!value) return null;
  const games = value.games.filter(({ rows }) => rows.length > 0);
  return (
    <section class="club-section">
      <h2>{t("club.luck")}</h2>
      {games.map((game) => (
        <LuckInGame key={game.game} {...game} />
      ))}
      <p class="soft small">
        {t(games.length > 0 ? "club.luck.about" : "club.luck.none")}{" "}
        {value.pending > 0 && t("club.luck.pending", { count: value.pending })}
      </p>
    </section>
  );
}

function points(chances: number, signDisplay: "auto" | "exceptZero"): string {
  return (chances * 100).toLocaleString(language(), { maximumFractionDigits: 0, signDisplay });
}

function LuckInGame({ game, rows, best, luckiest }: GameLuck) {
  const leader = (title: string, { member, sureness }: GameLuck["best"]) => (
    <div>
      <dt>{title}</dt>
      <dd>
        <strong>{rows.find((row) => row.member === member)?.name}</strong>
        <span class="soft small">{t(`club.luck.sureness.${sureness}`)}</span>
      </dd>
    </div>
  );
  return (
    <div class="card club-sheet">
      <h3>{t(`${game}.name`)}</h3>
      <dl class="club-leaders">
        {leader(t("club.luck.best"), best)}
        {luckiest && leader(t("club.luck.luckiest"), luckiest)}
      </dl>
      <table class="club-table" aria-label={t("club.luck")}>
        <thead>
          <tr>
            <th scope="col" class="name">
              {t("club.member.name")}
            </th>
            <th scope="col">{t("club.played")}</th>
            <th scope="col">{t("club.luck.errors")}</th>
            {luckiest && <th scope="col">{t("club.luck.luck")}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ member, name, games, error, luck }) => (
            <tr key={member}>
              <th scope="row" class="name">
                {name}
              </th>
              <td>{games}</td>
              <td>{points(error, "auto")}</td>
              {luckiest && <td>{points(luck ?? 0, "exceptZero")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
