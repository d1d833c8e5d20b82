/** Opening a file: its games become a collection, or join one. A single game goes to my boards. */
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, getGameInfo, post, randomId, reasonOf } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { Message, Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { language, loadWords, say, t } from "../../words";
import { askOfFile } from "../review/api";
import { gameLink } from "../study/links";
import { FileButton, Notices, ReadAs } from "../study/OpenFile";
import { BOARDS, makeCollection } from "./api";
import { type Part, partsOf } from "./parts";

/** More than a full collection takes. */
const MOST_MEGABYTES = 64;

interface Props {
  /** The collection that the games join, and what to do once they have. */
  into?: { id: string; onAdded: () => void };
  onGame?: (id: string) => unknown;
}

/** How far a file has got. After a failure it goes on from there. */
interface Progress {
  /** Each request's id begins with this, so that no part is added twice. */
  id: string;
  collection?: string;
  parts: number;
  added: number;
  first: string | null;
  leftOut: Message[];
}

export function AddFile(props: Props) {
  const [file, setFile] = useState<File | null>(null);
  return (
    <>
      <FileButton label={t(props.into ? "collections.add_file" : "study.open")} onFile={setFile} />
      {file && <Adding {...props} file={file} onClose={() => setFile(null)} />}
    </>
  );
}

async function look(file: File, preset: string | null) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new ApiError(413, { key: "coach.pdn_too_big", params: { megabytes: MOST_MEGABYTES } });
  }
  const parts = partsOf(await file.arrayBuffer());
  const path = `/api/files/games?language=${language()}${preset ? `&preset=${preset}` : ""}`;
  const read = await post<Schema<"FileGames">>(path, parts[0]?.file);
  const [first] = read.games as [Schema<"FileGame">];
  const [info] = await Promise.all([getGameInfo(first.game), loadWords(first.game, "pdn")]);
  const faults = read.games.flatMap(({ message }) => message ?? []);
  const isOneGame = parts.length === 1 && read.games.length === 1;
  const canOpen = parts.length > 1 || read.games.some(({ pdn }) => pdn);
  return { ...read, parts, info, notices: [...read.notices, ...faults], isOneGame, canOpen };
}

/** A part's games and lines are counted from its own start. */
function inWholeFile(why: Message, part: Part, gamesBefore: number): Message {
  const [game, line] = [
    Number(why.params.game) + gamesBefore,
    Number(why.params.line) + part.lines,
  ];
  return { ...why, params: { ...why.params, game, line } };
}

function Adding({ file, into, onGame, onClose }: Props & { file: File; onClose: () => void }) {
  const [preset, setPreset] = useState<string | null>(null);
  const { value, error } = useLoad(() => look(file, preset), [preset]);
  const [progress, setProgress] = useState<Progress>();
  const [failure, setFailure] = useState<unknown>(null);
  const isOpen = useRef(true);
  useEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );

  async function add(from: Progress) {
    if (!value) return;
    let now = from;
    const name = file.name.replace(/(.)\.\w+$/, "$1").slice(0, LONGEST.title);
    const home = value.isOneGame ? { source: BOARDS } : { name };
    const collection = into?.id ?? (await makeCollection({ ...home, id: now.id }));
    for (const part of value.parts.slice(now.parts)) {
      if (!isOpen.current) return;
      const query = new URLSearchParams({ id: `${now.id}-${now.parts}`, language: language() });
      if (value.preset) query.set("preset", value.preset);
      const path = `/api/files/collections/${collection}?${query}`;
      const { added, first, left_out } = await post<Schema<"AddedGames">>(path, part.file);
      const leftOut = left_out.map((why) => inWholeFile(why, part, now.added + now.leftOut.length));
      now = { ...now, collection, parts: now.parts + 1, first: now.first ?? first };
      now = { ...now, added: now.added + added, leftOut: [...now.leftOut, ...leftOut] };
      setProgress(now);
    }
    // What the first part left out has been shown already.
    if (now.leftOut.length === 0 || value.parts.length === 1) await finish(now);
  }
  async function finish({ collection, first }: Progress) {
    if (into) into.onAdded();
    else if (!value?.isOneGame || !first) navigate(`/collections/${collection}`);
    else await (onGame ? onGame(first) : navigate(gameLink(first)));
    onClose();
  }
  function start() {
    const from = progress ?? { id: randomId(), parts: 0, added: 0, first: null, leftOut: [] };
    setProgress(from);
    setFailure(null);
    add(from).catch(setFailure);
  }
  useEffect(() => {
    if (!value || preset) return;
    if (!value.info.offers.includes("pdn")) askOfFile(file).then(navigate, setFailure);
    else if (!value.preset && value.notices.length === 0) start();
  }, [value]);
  useEffect(() => {
    // A client may store only so much in an hour, and is told how long to wait.
    if (!(failure instanceof ApiError && failure.status === 429)) return;
    const timer = setTimeout(start, 1000 * Number(failure.reason.params.seconds));
    return () => clearTimeout(timer);
  }, [failure]);

  const isDone = !!progress && progress.parts === value?.parts.length;
  const footer = () => {
    if (isDone) return <Go label={t("study.done")} onClick={() => finish(progress)} />;
    if (progress) return !!failure && <Go label={t("page.retry")} onClick={start} />;
    return value?.canOpen && <Go label={t("collections.open")} onClick={start} />;
  };
  return (
    <Dialog title={t("study.open")} onClose={onClose} footer={footer()} wide>
      <div class="stack">
        <p class="soft clipped">{file.name}</p>
        {!!(error ?? failure) && (
          <p class="notice bad" role="alert">
            {say(reasonOf(error ?? failure))}
          </p>
        )}
        {!value && !error && <Waiting />}
        {value && !progress && (
          <>
            {value.preset && (
              <ReadAs info={value.info} preset={value.preset} onChange={setPreset} />
            )}
            <Notices notices={value.notices} />
          </>
        )}
        {value && progress && (
          <>
            <p role="status">{t("collections.added", { count: progress.added })}</p>
            {!isDone && (
              <progress value={progress.parts / value.parts.length} aria-label={file.name} />
            )}
            {progress.leftOut.length > 0 && (
              <p>{t("collections.left_out", { count: progress.leftOut.length })}</p>
            )}
            <Notices notices={progress.leftOut} />
          </>
        )}
      </div>
    </Dialog>
  );
}

function Go({ label, onClick }: { label: string; onClick: () => unknown }) {
  return (
    <Button kind="primary" icon="check" onClick={onClick}>
      {label}
    </Button>
  );
}
