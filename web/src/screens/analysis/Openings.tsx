/** The opening tree: what the book knows of a position, or what a collection's games played in it. */
import { post, reasonOf } from "../../api/client";
import { sleep } from "../../api/sleep";
import type { Position, Schema } from "../../api/types";
import { LinkButton } from "../../design/Button";
import { Select } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { me } from "../../device/me";
import { stored } from "../../device/stored";
import { language, say, t, written } from "../../words";
import { myCollections, nameOf, refreshed, search } from "../collections/api";
import { GameList } from "../collections/GameList";
import { type Linked, positionHash } from "../study/links";
import { type EngineProps, inMen } from "./Engine";
import { REST_MS } from "./opinion";

const GAMES_SHOWN = 5;
const BOOK = "book";

/** A collection's id, or else the book. */
const source = stored("study-tree", (found) => (typeof found === "string" ? found : BOOK));

interface Props extends EngineProps {
  position: Position;
  here: Linked;
  onOpen: (id: string, ply: number) => unknown;
}

export function Openings(props: Props) {
  const { info, ui, frame, position, here, onPlay, onOpen } = props;
  const collections = useLoad(myCollections, [me.value?.id]).value;
  const collection = collections?.find(({ id }) => id === source.value);
  const isFresh = useLoad(async () => collection && refreshed(collection), [collection?.id]).value;
  const { value, error } = useLoad(
    async (isCurrent) => {
      await sleep(REST_MS);
      if (!isCurrent() || !collections) return;
      if (collection) return { frame, found: await search(collection.id, { position }) };
      if (frame.outcome) return { frame, book: [] };
      return {
        frame,
        book: (await post<Schema<"BookView">>("/api/positions/book", position)).moves,
      };
    },
    [frame, collections, collection?.id, isFresh],
  );
  const { found, book } = value ?? {};
  const play = (move: string) => value?.frame === frame && onPlay(move);
  const options = (collections ?? []).map((each) => [each.id, nameOf(each)] as const);
  return (
    <section class="card stack openings" aria-busy={!error && value?.frame !== frame}>
      <Select
        label={t("study.openings")}
        value={collection?.id ?? BOOK}
        options={[[BOOK, t("study.book")], ...options]}
        onChange={(id) => source.update(() => id)}
      />
      {!!error && <p class="soft small">{say(reasonOf(error))}</p>}
      {!error && book?.length === 0 && <p class="soft small">{t("study.out_of_book")}</p>}
      {!error && found?.count === 0 && <p class="soft small">{t("study.never_reached")}</p>}
      <ol class="bare-list branches">
        {!error &&
          book?.map(({ move, score, value: chance }) => (
            <li key={move}>
              <button type="button" class="engine-line" onClick={() => play(move)}>
                <b>{ui.describe(move)}</b>
                <span class="badge">{inMen(score)}</span>
                <span class="soft small">{t("study.scores", { share: chance })}</span>
              </button>
            </li>
          ))}
        {!error &&
          found?.moves.map((branch) => (
            <li key={branch.move}>
              <button type="button" class="engine-line" onClick={() => play(branch.move)}>
                <b>{ui.describe(branch.move)}</b>
                <span class="soft small count">{branch.games.toLocaleString(language())}</span>
                <Scores {...props} branch={branch} />
              </button>
            </li>
          ))}
      </ol>
      {collection && found && !error && (
        <GameList games={found.games.slice(0, GAMES_SHOWN)} onOpen={onOpen} />
      )}
      {collection && !!found?.count && (
        <LinkButton href={`/collections/${collection.id}${positionHash(info, here)}`}>
          {t("study.see_games", { count: found.count })}
        </LinkButton>
      )}
    </section>
  );
}

/** Wins for the first seat, draws, and wins for the second, as a bar. */
function Scores({ branch, setUp, frame }: Props & { branch: Schema<"Branch"> }) {
  const { first, draw, second } = branch;
  const [one, other] = setUp.sides(frame.board);
  const parts = [
    { name: one?.name, colour: one?.colour, count: first },
    { name: t("study.result.drawn"), colour: "drawn", count: draw },
    { name: other?.name, colour: other?.colour, count: second },
  ].filter(({ count }) => count > 0);
  if (parts.length === 0) return null;
  const label = written(parts.map(({ name, count }) => `${name}: ${count}`));
  const share = (count: number) => count / (first + draw + second);
  return (
    <span class="scores" role="img" aria-label={label} title={label}>
      {parts.map(({ colour, count }) => (
        <span key={colour} class={colour} style={{ width: `${100 * share(count)}%` }}>
          {share(count) >= 0.2 && share(count).toLocaleString(language(), { style: "percent" })}
        </span>
      ))}
    </span>
  );
}
