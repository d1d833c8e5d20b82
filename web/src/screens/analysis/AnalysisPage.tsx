/** The analysis board: any position or game, with the engine's opinion of it. */
import { useState } from "preact/hooks";
import { ApiError, getParlour, post } from "../../api/client";
import type { GameInfo, Played } from "../../api/types";
import { Button } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { loadGameUi } from "../../games";
import type { GameUi, SetUp } from "../../games/game";
import { seatNames, t } from "../../words";
import { askOfFile } from "../review/api";
import type { FileGame } from "../study/OpenFile";
import { Stepper } from "../study/Stepper";
import { Engine, useEngine } from "./Engine";
import { MoveDialog } from "./MoveDialog";
import { Moves } from "./Moves";
import { PlayOn } from "./PlayOn";
import { SettingUp } from "./SettingUp";
import {
  asPosition,
  BLANK,
  hasOwnWork,
  rulesToPlay,
  type Study,
  savedStudy,
  studyOf,
} from "./study";
import { Tools } from "./Tools";
import { lineThrough, pathTo, withMove } from "./tree";
import "../study/study.css";
import "./analysis.css";

export interface Studied {
  info: GameInfo;
  ui: GameUi;
  setUp: SetUp;
}

async function load(): Promise<Studied> {
  const info = (await getParlour()).games.find(({ offers }) => offers.includes("pdn"));
  const ui = info && (await loadGameUi(info.name));
  if (!info || !ui?.setUp) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  return { info, ui, setUp: ui.setUp };
}

export function AnalysisPage() {
  const { value, error, retry } = useLoad(load, []);
  return (
    <Page title={t("study.analysis")} layout="wide" class={value ? "study analysis" : ""}>
      {value ? <Desk {...value} /> : error ? <Failure error={error} retry={retry} /> : <Waiting />}
    </Page>
  );
}

const change = (study: Study) => savedStudy.update(() => study);

function Desk(game: Studied) {
  const { info, ui, setUp } = game;
  const study = savedStudy.value;
  const position = asPosition(info.name, study);
  const [doing, setDoing] = useState<"setting up" | "playing on" | "commenting" | null>(null);
  const [facing, setFacing] = useState(0);
  const { value, error, retry } = useLoad(
    async () => ({ position, frame: await post<Played>("/api/positions", position) }),
    [JSON.stringify(position)],
  );
  const engine = useEngine(value?.position, value?.frame);
  /** Whether the board came from the move before, which it can animate. */
  const [stepped, setStepped] = useState(false);
  const [replaced, setReplaced] = useState<Study | null>(null);
  if (error) {
    const refused = error instanceof ApiError && error.status === 422;
    return <Failure error={error} retry={refused ? () => change(BLANK) : retry} />;
  }
  if (!value) return <Waiting />;

  const go = (at: number, tree = study.tree) => {
    setStepped(tree[at]?.parent === study.at);
    change({ ...study, tree, at });
  };
  const replace = (next: Study, undoable = hasOwnWork(study)) => {
    setReplaced(undoable ? study : null);
    setStepped(false);
    // After the dialog has closed, which brings its button back into view.
    setTimeout(() => requestAnimationFrame(() => scrollTo(0, 0)));
    change(next);
  };
  const { frame } = value;
  const here = setUp.positionOf(frame.board);
  if (doing === "setting up") {
    const rules = rulesToPlay(study);
    const from = { ...BLANK, rules, position: study.at ? here : study.position };
    const done = (next?: Study) => {
      if (next) replace(next);
      setDoing(null);
    };
    return <SettingUp {...game} from={from} frame={frame} onDone={done} />;
  }

  async function play(typed: string): Promise<boolean> {
    const steps = [...(position.steps ?? []), { move: typed }];
    try {
      const { move } = await post<Played>("/api/positions", { ...position, steps });
      const now = asPosition(info.name, savedStudy.value);
      if (JSON.stringify(now) !== JSON.stringify(position)) return false;
      const [tree, at] = withMove(study.tree, study.at, move ?? typed);
      go(at, tree);
      return true;
    } catch (refusal) {
      toastError(refusal, names);
      return false;
    }
  }
  async function open(opened: FileGame, file: Blob) {
    if (opened.game === info.name) replace(await studyOf(opened));
    else navigate(await askOfFile(file));
  }

  const names = seatNames(study.opened?.seats ?? [{}, {}]);
  const isShown = JSON.stringify(value.position) === JSON.stringify(position);
  const moves = value.position.steps?.map(({ move = "" }) => move) ?? [];
  const seatBefore = (played: string[]) =>
    (frame.turn + played.filter((move) => !setUp.keepsTurn(move)).length) % 2;
  const last = frame.move ? { seat: seatBefore([frame.move]), move: frame.move } : null;
  const line = lineThrough(study.tree, study.at);
  const mainLine = lineThrough(study.tree, 0);
  const leftAt = pathTo(study.tree, study.at).findLast((id) => mainLine.includes(id)) ?? 0;
  return (
    <>
      <div class="study-board">
        <ui.Board
          frame={frame}
          change={stepped ? last : null}
          names={names}
          facing={facing}
          active={isShown}
          onPlay={play}
          suggestion={engine.moves?.[0]?.move}
        />
      </div>
      <div class="study-notes stack">
        <Stepper
          at={line.indexOf(study.at)}
          length={line.length - 1}
          onGo={(step) => go(line[step] ?? 0)}
        >
          <Button icon="edit" label={t("study.annotate")} onClick={() => setDoing("commenting")} />
          <Button icon="flip" label={t("study.turn")} onClick={() => setFacing(1 - facing)} />
        </Stepper>
        <Moves study={study} ui={ui} opener={seatBefore(moves)} onGo={go} />
        {leftAt !== study.at && (
          <Button icon="undo" onClick={() => go(leftAt)}>
            {t(study.opened ? "study.back_to_game" : "study.back_to_main")}
          </Button>
        )}
        {replaced && (
          <Button icon="undo" onClick={() => replace(replaced, false)}>
            {t("study.bring_back")}
          </Button>
        )}
        <Engine
          {...engine}
          ui={ui}
          frame={frame}
          names={names}
          onPlay={isShown ? play : () => {}}
        />
        <Tools
          study={study}
          names={names}
          onPlayOn={frame.outcome ? undefined : () => setDoing("playing on")}
          onSetUp={() => setDoing("setting up")}
          onOpen={open}
        />
      </div>
      {doing === "playing on" && (
        <PlayOn
          table={{ game: info.name, rules: rulesToPlay(study), start: { position: here } }}
          turn={frame.turn}
          onClose={() => setDoing(null)}
        />
      )}
      {doing === "commenting" && (
        <MoveDialog
          study={study}
          ui={ui}
          onChange={change}
          onReplace={(next) => replace(next, true)}
          onClose={() => setDoing(null)}
        />
      )}
    </>
  );
}
