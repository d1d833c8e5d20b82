/** The analysis board: any position or game, with the engine's opinion of it. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, post, reasonOf } from "../../api/client";
import type { Played } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { fromHash, navigate } from "../../device/router";
import { say, seatNames, t } from "../../words";
import { Stepper } from "../study/Stepper";
import { loadStudied, type Studied } from "../study/studied";
import { addressOf, gameOfAddress, newBoard, openAt, remember } from "./address";
import { Details } from "./Details";
import { BestLine, Engine } from "./Engine";
import type { KeptGame } from "./keeping";
import { MoveDialog } from "./MoveDialog";
import { Moves } from "./Moves";
import { merged } from "./merge";
import { Openings } from "./Openings";
import { useOpinion } from "./opinion";
import { PlayOn } from "./PlayOn";
import { SettingUp } from "./SettingUp";
import { SharePosition } from "./SharePosition";
import { asPosition, BLANK, rulesToPlay, type Study } from "./study";
import { Tools } from "./Tools";
import { lineThrough, movesTo, pathTo, withLine, withMove } from "./tree";
import "../study/study.css";
import "./analysis.css";

export type Doing = "setting up" | "playing on" | "commenting" | "sharing" | "naming";

const REFRESH_MS = 60_000;
/** Safari refuses more than 100 changes of address in 30 seconds. */
const ADDRESS_PAUSE_MS = 350;

export function AnalysisPage() {
  const [link, setLink] = useState(location.hash);
  const [chosen, choose] = useState<KeptGame>();
  const { value, error, retry } = useLoad(async () => {
    const studied = await loadStudied();
    choose(await gameOfAddress(studied.info));
    return studied;
  }, [link]);
  useEffect(() => {
    // A link that is opened in this same tab.
    const follow = () => {
      if (fromHash("game")) retry();
      else if (fromHash("position")) setLink(location.hash);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const actions = (
    <LinkButton kind="quiet" icon="book" label={t("collections.title")} href="/collections" />
  );
  const content = () => {
    if (error) return <Failure error={error} retry={retry} />;
    if (!value || !chosen) return <Waiting />;
    return <Desk key={chosen} {...value} game={chosen} onOpen={choose} />;
  };
  return (
    <Page
      title={t("study.analysis")}
      layout="wide"
      class={value && !error ? "study analysis" : ""}
      actions={actions}
    >
      {content()}
    </Page>
  );
}

/** Keeps the game and the move in the address, for a reload. A position's own link is left there. */
function useAddress(game: KeptGame): void {
  const address = addressOf(game);
  const changedAt = useRef(0);
  useLayoutEffect(() => {
    if (!game.isKept && game.study.value.position) return;
    remember(address);
    const keep = () => {
      changedAt.current = Date.now();
      if (location.pathname === "/analysis") navigate(address, { replace: true });
    };
    const wait = changedAt.current + ADDRESS_PAUSE_MS - Date.now();
    if (wait <= 0) return keep();
    const timer = setTimeout(keep, wait);
    return () => clearTimeout(timer);
  }, [address]);
}

interface Props extends Studied {
  game: KeptGame;
  onOpen: (game: KeptGame) => void;
}

function Desk({ game, onOpen, ...studied }: Props) {
  const { info, ui, setUp } = studied;
  const [study, at, about] = [game.study.value, game.at.value, game.about.value];
  const { nodes } = study;
  const position = asPosition(info.name, study, at);
  const place = JSON.stringify(position);
  const [doing, setDoing] = useState<Doing | null>(null);
  const [facing, setFacing] = useState(() =>
    study.position && fromHash("facing") === "1" ? 1 : 0,
  );
  const { value, error, retry } = useLoad(
    async () => ({ position, frame: await post<Played>("/api/positions", position) }),
    [place],
  );
  const opinion = useOpinion(place, value?.position, value?.frame);
  /** Whether the board came from the move before, which it can animate. */
  const [stepped, setStepped] = useState(false);
  const [deletion, setDeletion] = useState<{ before: Study; after: Study } | null>(null);
  const mainLine = lineThrough(nodes, 0);
  const leftAt = pathTo(nodes, at).findLast((id) => mainLine.includes(id)) ?? 0;
  useAddress(game);
  useRefresh(() => game.refresh(), REFRESH_MS);
  if (error) {
    const refused = error instanceof ApiError && error.status === 422;
    return <Failure error={error} retry={refused ? () => onOpen(newBoard()) : retry} />;
  }
  if (!value) return <Waiting />;

  const go = (to: number, tree = game.study.value.nodes) => {
    setStepped(tree[to]?.parent === game.at.value);
    if (tree === game.study.value.nodes) game.at.value = to;
    else game.change({ ...game.study.value, nodes: tree }, to);
  };
  const open = (next: KeptGame) => {
    onOpen(next);
    // After any dialog has closed, which brings its button back into view.
    setTimeout(() => requestAnimationFrame(() => scrollTo(0, 0)));
  };
  const { frame } = value;
  const here = { rules: rulesToPlay(study), position: setUp.positionOf(frame.board) };
  if (doing === "setting up") {
    const from = { ...BLANK, ...here, position: at ? here.position : study.position };
    const done = (made?: Study) => {
      if (!made) return setDoing(null);
      const board = newBoard({ rules: made.rules, position: made.position });
      board.change(board.study.value);
      open(board);
    };
    return <SettingUp {...studied} from={from} frame={frame} onDone={done} />;
  }

  async function play(typed: string): Promise<boolean> {
    const steps = [...(position.steps ?? []), { move: typed }];
    try {
      const { move } = await post<Played>("/api/positions", { ...position, steps });
      const now = asPosition(info.name, game.study.value, game.at.value);
      if (JSON.stringify(now) !== place) return false;
      const [tree, to] = withMove(game.study.value.nodes, game.at.value, move ?? typed);
      go(to, tree);
      return true;
    } catch (refusal) {
      toastError(refusal, names);
      return false;
    }
  }
  function addLine(moves: string[]) {
    const [tree, [, first = at]] = withLine(nodes, at, moves);
    go(first, tree);
  }
  function remove(after: Study, to: number) {
    setDeletion({ before: study, after });
    setStepped(false);
    game.change(after, to);
  }
  function bringBack({ before, after }: { before: Study; after: Study }) {
    setDeletion(null);
    game.change(...merged(after, study, before, at));
  }

  const sides = setUp.sides(frame.board);
  const players = sides.map(
    ({ tag }, seat) => (about.table ? undefined : study.tags[tag]) ?? about.players?.[seat] ?? "",
  );
  const names = seatNames(players.map((name) => ({ name: name || null })));
  const isShown = JSON.stringify(value.position) === place;
  const moves = value.position.steps?.map(({ move = "" }) => move) ?? [];
  const seatBefore = (played: string[]) =>
    (frame.turn + played.filter((move) => !setUp.keepsTurn(move)).length) % 2;
  const last = frame.move ? { seat: seatBefore([frame.move]), move: frame.move } : null;
  const line = lineThrough(nodes, at);
  const engine = { ...studied, opinion, frame, names, onPlay: isShown ? play : () => {} };
  const close = () => setDoing(null);
  return (
    <>
      <div class="study-board pinned">
        <ui.Board
          frame={frame}
          change={stepped ? last : null}
          names={names}
          facing={facing}
          active={isShown}
          onPlay={play}
          suggestion={opinion.moves?.[0]?.move}
        />
      </div>
      <div class="study-notes stack">
        <Stepper
          at={line.indexOf(at)}
          length={line.length - 1}
          onGo={(step) => go(line[step] ?? 0)}
        >
          <Button icon="edit" label={t("study.annotate")} onClick={() => setDoing("commenting")} />
          <Button icon="flip" label={t("study.turn")} onClick={() => setFacing(1 - facing)} />
        </Stepper>
        <BestLine {...engine} />
        {!!game.failure.value && (
          <p class="notice bad small" role="alert">
            {t("study.not_saved")} {say(reasonOf(game.failure.value))}
          </p>
        )}
        <Moves
          tree={nodes}
          at={at}
          fault={nodes.some((node) => node.unplayable) ? about.message : null}
          ui={ui}
          opener={seatBefore(moves)}
          onGo={go}
        />
        {leftAt !== at && (
          <Button icon="undo" onClick={() => go(leftAt)}>
            {t("study.back_to_main")}
          </Button>
        )}
        {deletion && (
          <Button icon="undo" onClick={() => bringBack(deletion)}>
            {t("study.bring_back")}
          </Button>
        )}
        <Engine {...engine} onAddLine={isShown ? addLine : () => {}} />
        <Openings
          {...engine}
          position={value.position}
          here={here}
          onOpen={async (id, ply) => open(await openAt(id, ply))}
        />
        <Tools
          game={game}
          players={players}
          isOver={!!frame.outcome}
          onDo={setDoing}
          onOpen={open}
        />
      </div>
      {doing === "playing on" && (
        <PlayOn
          table={{ game: info.name, rules: here.rules, start: { position: here.position } }}
          turn={frame.turn}
          onClose={close}
        />
      )}
      {doing === "commenting" && (
        <MoveDialog game={game} ui={ui} onDelete={remove} onClose={close} />
      )}
      {doing === "naming" && (
        <Details game={game} sides={sides} onDeleted={() => open(newBoard())} onClose={close} />
      )}
      {doing === "sharing" && (
        <SharePosition
          {...studied}
          here={here}
          frame={frame}
          facing={facing}
          line={movesTo(nodes, line.at(-1) ?? 0).slice(moves.length)}
          found={opinion.proof?.line ?? opinion.moves?.[0]?.line.slice(0, 1) ?? []}
          onClose={close}
        />
      )}
    </>
  );
}
