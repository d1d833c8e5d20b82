/** The engine's best moves in a position, with the play that it expects after each. */
import { useEffect, useState } from "preact/hooks";
import { post, reasonOf } from "../../api/client";
import type { Frame, Position, Schema } from "../../api/types";
import { Switch } from "../../design/fields";
import { stored } from "../../device/stored";
import type { GameUi } from "../../games/game";
import { language, say, t } from "../../words";

/** All of it is for the mover. `score` is in hundredths of a man. */
type Judged = Extract<Schema<"AnalysisView">["moves"][number], { line: string[] }>;

interface Opinion {
  moves?: Judged[];
  error?: unknown;
}

/** Someone leafing through a game is not kept waiting for positions that they have left. */
const REST_MS = 150;
const SHOWN = 3;
const PROVEN = ["loss", "draw", "win"];

const wanted = stored("engine", (found) => found !== false);

export function useEngine(position?: Position, frame?: Frame): Opinion {
  const [latest, setLatest] = useState<Opinion & { frame?: Frame }>({});
  const due = wanted.value && frame && !frame.outcome;
  useEffect(() => {
    if (!due) return;
    let current = true;
    const ask = () =>
      post<Opinion>("/api/positions/analysis", position)
        .catch((error) => ({ error }))
        .then((opinion) => current && setLatest({ ...opinion, frame }));
    const timer = setTimeout(ask, REST_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [frame, due]);
  return due && latest.frame === frame ? latest : {};
}

interface Props extends Opinion {
  ui: GameUi;
  frame: Frame;
  names: string[];
  onPlay: (move: string) => void;
}

export function Engine({ moves, error, ui, frame, names, onPlay }: Props) {
  const best = moves?.[0];
  const summary = () => {
    if (frame.outcome) return say(frame.outcome.says, names);
    if (error) return say(reasonOf(error));
    if (!best) return wanted.value ? t("study.thinking") : t("study.to_move");
    if (best.proven === null) return t("study.chance", { chance: best.value });
    return t(`study.proven.${PROVEN[best.proven + 1]}`);
  };
  return (
    <section class={`card engine ${wanted.value ? "on" : ""}`}>
      <Switch
        label={t("study.engine")}
        value={wanted.value}
        onChange={(on) => wanted.update(() => on)}
      />
      <p class="summary" aria-live="polite">
        {!frame.outcome && <ui.Token board={frame.board} seat={frame.turn} />} {summary()}
      </p>
      <ol class="bare-list">
        {moves?.slice(0, SHOWN).map((judged) => (
          <li key={judged.move}>
            <button type="button" onClick={() => onPlay(judged.move)}>
              <span class="badge">{verdict(judged)}</span>
              <span class="clipped">
                <b>{ui.describe(judged.move)}</b>{" "}
                <span class="soft">{judged.line.slice(1).map(ui.describe).join(" ")}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function verdict({ score, proven }: Judged): string {
  if (proven !== null) return t(`study.result.${PROVEN[proven + 1]}`);
  const format = { signDisplay: "exceptZero", minimumFractionDigits: 2 } as const;
  return (score / 100).toLocaleString(language(), format);
}
