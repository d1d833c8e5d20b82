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
import { type FileGame, OpenFile } from "../study/OpenFile";
import { Stepper } from "../study/Stepper";
import { Engine, useEngine } from "./Engine";
import { Moves } from "./Moves";
import { PlayOn } from "./PlayOn";
import { SettingUp } from "./SettingUp";
import { asPosition, BLANK, kept, ofGame, type Study, withMove } from "./study";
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

const change = (study: Study) => kept.update(() => study);

function Desk(game: Studied) {
  const { info, ui, setUp } = game;
  const study = kept.value;
  const position = asPosition(info.name, study);
  const [doing, setDoing] = useState<"setting up" | "playing on" | null>(null);
  const [facing, setFacing] = useState(0);
  const { value, error, retry } = useLoad(
    async () => ({ study, frame: await post<Played>("/api/positions", position) }),
    [JSON.stringify(position)],
  );
  const engine = useEngine(value && asPosition(info.name, value.study), value?.frame);
  const [last, setLast] = useState<Study | null>(null);
  if (error) {
    const refused = error instanceof ApiError && error.status === 422;
    return <Failure error={error} retry={refused ? () => change(BLANK) : retry} />;
  }
  if (!value) return <Waiting />;

  const { frame } = value;
  const here = setUp.positionOf(frame.board);
  if (doing === "setting up") {
    const from = { ...BLANK, rules: study.rules, position: study.at ? here : study.position };
    const done = (next?: Study) => {
      if (next) change(next);
      setDoing(null);
    };
    return <SettingUp {...game} from={from} frame={frame} onDone={done} />;
  }

  const go = (next: Study) => {
    setLast(study);
    change(next);
  };
  async function play(typed: string): Promise<boolean> {
    try {
      const { move } = await post<Played>(
        "/api/positions",
        asPosition(info.name, withMove(study, typed)),
      );
      go(withMove(study, move ?? typed));
      return true;
    } catch (refusal) {
      toastError(refusal, names);
      return false;
    }
  }
  function open(opened: FileGame, file: Blob) {
    if (opened.game !== info.name) return askOfFile(file).then(navigate);
    setLast(null);
    return change(ofGame(opened));
  }

  const names = seatNames(study.opened?.seats ?? [{}, {}]);
  const stepped = frame.move && last?.at === value.study.at - 1;
  const pdn = study.opened?.pdn;
  return (
    <>
      <div class="study-board">
        <ui.Board
          frame={frame}
          change={stepped && frame.move ? { seat: 1 - frame.turn, move: frame.move } : null}
          names={names}
          facing={facing}
          active={value.study.at === study.at}
          onPlay={play}
          suggestion={engine.moves?.[0]?.move}
        />
      </div>
      <div class="study-notes stack">
        <Stepper at={study.at} length={study.moves.length} onGo={(at) => go({ ...study, at })}>
          <Button icon="flip" label={t("study.turn")} onClick={() => setFacing(1 - facing)} />
        </Stepper>
        <Engine {...engine} ui={ui} frame={frame} names={names} onPlay={play} />
        <Moves study={study} ui={ui} onChange={go} />
        <div class="row tools">
          {!frame.outcome && (
            <Button kind="primary" icon="play" onClick={() => setDoing("playing on")}>
              {t("study.play_on")}
            </Button>
          )}
          <Button icon="edit" onClick={() => setDoing("setting up")}>
            {t("study.set_up")}
          </Button>
          <OpenFile onPick={open} />
          {pdn && (
            <Button
              icon="chart"
              onClick={() => askOfFile(new Blob([pdn])).then(navigate, toastError)}
            >
              {t("study.review_game")}
            </Button>
          )}
        </div>
      </div>
      {doing === "playing on" && (
        <PlayOn
          table={{ game: info.name, rules: study.rules, start: { position: here } }}
          turn={frame.turn}
          onClose={() => setDoing(null)}
        />
      )}
    </>
  );
}
