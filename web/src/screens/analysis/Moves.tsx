/** The game's moves with their variations, and the comment on the one that is on the board. */
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Message } from "../../api/types";
import type { GameUi } from "../../games/game";
import { say, t } from "../../words";
import { childrenIn, type Tree } from "./tree";

interface Props {
  tree: Tree;
  at: number;
  /** Why the main line does not replay to its end. */
  fault?: Message | null;
  ui: GameUi;
  /** The seat that moves first from the starting position. */
  opener: number;
  onGo: (at: number) => void;
}

export function Moves({ tree, at, fault, ui, opener, onGo }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const children = useMemo(() => childrenIn(tree), [tree]);
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 3);
  }, [at]);

  const keepsTurn = (id = 0) => !!ui.setUp?.keepsTurn(tree[id]?.move ?? "");

  function item(id: number, ply: number, numbered: boolean): VNode {
    const { move = "", marks, comment, unplayable } = tree[id] ?? {};
    const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."} `;
    return (
      <li key={id}>
        <button
          type="button"
          class={comment ? "commented" : ""}
          aria-current={id === at}
          onClick={() => onGo(id)}
        >
          {(numbered || (ply % 2 === 0 && !keepsTurn(tree[id]?.parent))) && (
            <span class="soft">{number}</span>
          )}
          {unplayable ? <s>{ui.describe(move)}</s> : ui.describe(move)}
          {marks?.filter((mark) => !mark.startsWith("$"))}
        </button>
      </li>
    );
  }

  /** A line from its first move on. Each move is followed by the variations that replace it. */
  function line(first: number, firstPly: number, firstRivals: number[] = []): VNode[] {
    const items = [];
    let rivals = firstRivals;
    let numbered = true;
    for (let id: number | undefined = first, ply = firstPly; id !== undefined; ) {
      items.push(item(id, ply, numbered), ...rivals.map((rival) => variation(rival, ply)));
      numbered = rivals.length > 0;
      if (!keepsTurn(id)) ply++;
      [id, ...rivals] = children[id] ?? [];
    }
    return items;
  }

  const variation = (first: number, ply: number) => (
    <li key={`from ${first}`} class="variation">
      <ol class="bare-list" aria-label={t("study.variation")}>
        {line(first, ply)}
      </ol>
    </li>
  );

  const [first, ...rivals] = children[0] ?? [];
  const comment = [tree[at]?.preface, tree[at]?.comment].filter(Boolean).join(" … ");
  if (!first && !comment && !fault) return null;
  return (
    <section class="card stack moves">
      {first && (
        <ol class="bare-list" ref={list} aria-label={t("study.moves")}>
          {line(first, opener, rivals)}
        </ol>
      )}
      {comment && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <p class="notice small comment" tabIndex={0} aria-live="polite">
          {comment}
        </p>
      )}
      {tree[at]?.unplayable && <p class="notice small">{t("study.unplayable")}</p>}
      {fault && <p class="notice bad small">{say(fault)}</p>}
    </section>
  );
}
