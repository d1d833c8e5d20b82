/** The engine's best moves in a position, with the play that it expects after each. */

import { reasonOf } from "../../api/client";
import type { Frame } from "../../api/types";
import { Button } from "../../design/Button";
import { Switch } from "../../design/fields";
import type { GameUi } from "../../games/game";
import { language, say, t } from "../../words";
import type { Studied } from "../study/studied";
import { type Judged, type Opinion, wanted } from "./opinion";
import { Spelled } from "./Spelled";

const SHOWN = 3;
const PROVEN = ["loss", "draw", "win"];

export interface EngineProps extends Studied {
  opinion: Opinion;
  frame: Frame;
  names: string[];
  onPlay: (move: string) => void;
}

export function Engine(props: EngineProps & { onAddLine: (moves: string[]) => void }) {
  const { opinion, ui, setUp, frame, names, onPlay, onAddLine } = props;
  const { moves, thought, proof, isThinking } = opinion;
  return (
    <section class={`card engine ${wanted.value ? "on" : ""}`}>
      <Switch
        label={t("study.engine")}
        value={wanted.value}
        onChange={(on) => wanted.update(() => on)}
      />
      <p class="summary" aria-live="polite">
        {!frame.outcome && <ui.Token board={frame.board} seat={frame.turn} />} {summary(props)}
      </p>
      <ol class="bare-list">
        {moves?.slice(0, SHOWN).map((judged) => (
          <li key={judged.move}>
            <Line judged={judged} ui={ui} onPlay={onPlay} />
          </li>
        ))}
      </ol>
      {thought && (
        <p class="small long-line">
          <b>
            {t("study.depth", {
              depth: thought.depth,
              nodes: thought.nodes.toLocaleString(language()),
            })}
          </b>
          <Spelled moves={thought.best.line} ui={ui} />
        </p>
      )}
      {proof && (
        <div class="stack proof">
          <p class="small long-line">
            <b>
              {t("study.wins_in", {
                side: setUp.sides(frame.board)[proof.winner]?.name ?? "",
                count: proof.turns,
              })}
            </b>
            <Spelled moves={proof.line} ui={ui} />
          </p>
          <p class="small">{say(proof.says, names)}</p>
          <Button icon="plus" onClick={() => onAddLine(proof.line)}>
            {t("study.add_line")}
          </Button>
        </div>
      )}
      {canThink(props) && (
        <Button
          icon={isThinking ? "close" : "clock"}
          onClick={() => opinion.setThinking(!isThinking)}
        >
          {t(isThinking ? "study.stop_thinking" : "study.think_longer")}
        </Button>
      )}
    </section>
  );
}

/** The best line alone, which a small screen keeps in view with the board and the moves. */
export function BestLine(props: EngineProps) {
  const { opinion, ui, onPlay } = props;
  const { moves, thought, isThinking } = opinion;
  if (!wanted.value) return null;
  return (
    <div class="card best-line">
      {moves?.[0] ? (
        <Line judged={moves[0]} ui={ui} onPlay={onPlay} />
      ) : (
        <p class="soft small clipped">{summary(props)}</p>
      )}
      {thought && (
        <span class="soft small">{t("study.depth.short", { depth: thought.depth })}</span>
      )}
      {canThink(props) && (
        <Button
          kind="quiet"
          icon={isThinking ? "close" : "clock"}
          label={t(isThinking ? "study.stop_thinking" : "study.think_longer")}
          onClick={() => opinion.setThinking(!isThinking)}
        />
      )}
    </div>
  );
}

function Line(props: { judged: Judged; ui: GameUi; onPlay: (move: string) => void }) {
  const { judged, ui, onPlay } = props;
  const { move, line, score, proven } = judged;
  return (
    <button type="button" class="engine-line" onClick={() => onPlay(move)}>
      <span class="badge">
        {proven === null ? inMen(score) : t(`study.result.${PROVEN[proven + 1]}`)}
      </span>
      <span class="clipped">
        <b>{ui.describe(move)}</b>{" "}
        <span class="soft">{line.slice(1).map(ui.describe).join(" ")}</span>
      </span>
    </button>
  );
}

const canThink = ({ frame, opinion }: EngineProps) =>
  wanted.value && !frame.outcome && !opinion.thought?.is_final;

function summary({ opinion: { moves, error }, frame, names }: EngineProps): string {
  const best = moves?.[0];
  if (frame.outcome) return say(frame.outcome.says, names);
  if (error) return say(reasonOf(error));
  if (!best) return wanted.value ? t("study.thinking") : t("study.to_move");
  if (best.proven === null) return t("study.chance", { chance: best.value });
  return t(`study.proven.${PROVEN[best.proven + 1]}`);
}

export function inMen(score: number): string {
  const format = { signDisplay: "exceptZero", minimumFractionDigits: 2 } as const;
  return (score / 100).toLocaleString(language(), format);
}
