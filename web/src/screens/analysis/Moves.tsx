/** The line on the board, and what the opened game says of it. */
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../design/Button";
import type { GameUi } from "../../games/game";
import { say, seatNames, t } from "../../words";
import { inCommon, type Study } from "./study";

interface Props {
  study: Study;
  ui: GameUi;
  onChange: (study: Study) => void;
}

export function Moves({ study, ui, onChange }: Props) {
  const { moves, at, opened } = study;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [at]);
  if (moves.length === 0 && !opened) return null;

  const common = inCommon(study);
  const comment = at <= common && opened?.comments[at];
  return (
    <section class="card stack moves">
      {opened && (
        <div>
          <h2>{seatNames(opened.seats).join(" – ")}</h2>
          <p class="soft small">{[...opened.about, opened.result].filter(Boolean).join(" · ")}</p>
        </div>
      )}
      <ol class="bare-list" ref={list}>
        {moves.map((move, index) => (
          <li key={index}>
            <button
              type="button"
              class={opened && index >= common ? "own" : ""}
              aria-current={index + 1 === at}
              onClick={() => onChange({ ...study, at: index + 1 })}
            >
              {index % 2 === 0 && <span class="soft">{index / 2 + 1}. </span>}
              {ui.describe(move)}
            </button>
          </li>
        ))}
      </ol>
      {comment && <p class="notice small">{comment}</p>}
      {opened?.message && <p class="notice bad small">{say(opened.message)}</p>}
      {opened && common < moves.length && (
        <Button icon="undo" onClick={() => onChange({ ...study, moves: opened.moves, at: common })}>
          {t("study.back_to_game")}
        </Button>
      )}
    </section>
  );
}
