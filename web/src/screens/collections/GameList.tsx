import type { Schema } from "../../api/types";
import { useBusy } from "../../design/useBusy";
import { language, t } from "../../words";
import { gameLink } from "../study/links";
import "./collections.css";

type Game = Schema<"FoundGame">;

export const RESULTS = { first: "1-0", draw: "½-½", second: "0-1", none: "" };

export function titleOf({ players, event }: Pick<Game, "players" | "event">): string {
  if (!players.some(Boolean)) return event || t("collections.untitled");
  return players.map((name) => name || "?").join(" – ");
}

/** As much of the date as is known. */
export function dateOf({ date }: Pick<Game, "date">): string {
  const [year = 0, month = 0, day = 0] = [/^..../, /..(?=..$)/, /..$/].map((part) =>
    Number(part.exec(date)),
  );
  if (!month) return year ? `${year}` : "";
  const format = { year: "numeric", month: "short", day: day ? "numeric" : undefined } as const;
  return new Date(year, month - 1, day || 1).toLocaleDateString(language(), format);
}

interface Props {
  games: Game[];
  /** In place of following a game's link. */
  onOpen?: (id: string, ply: number) => unknown;
}

export function GameList({ games, onOpen }: Props) {
  const [, run] = useBusy();
  function open(event: MouseEvent, { id, ply }: Game) {
    if (!onOpen || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    run(() => onOpen(id, ply));
  }
  return (
    <ul class="bare-list found-games">
      {games.map((game) => (
        <li key={game.id}>
          <a href={gameLink(game.id, game.ply)} onClick={(event) => open(event, game)}>
            <strong>{titleOf(game)}</strong>
            <span class="soft small">
              {[game.players.some(Boolean) && game.event, dateOf(game)].filter(Boolean).join(" · ")}
            </span>
            <span class="score">{RESULTS[game.result]}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
