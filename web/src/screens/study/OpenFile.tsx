/** Opening a saved record or a PDN file, and picking one of its games. */
import { useRef, useState } from "preact/hooks";
import { ApiError, getGameInfo, post, reasonOf } from "../../api/client";
import type { GameInfo, Message, Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field, Select } from "../../design/fields";
import { Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { language, loadWords, say, seatNames, t } from "../../words";
import "./study.css";

export type FileGame = Schema<"FileGame">;

/** Throws an `ApiError` to refuse the game. `file` holds that game alone. */
export type Picked = (game: FileGame, file: Blob) => unknown;

const LISTED = 60;
const NOTICES = 5;

export function OpenFile({ onPick }: { onPick: Picked }) {
  const [file, setFile] = useState<File | null>(null);
  return (
    <>
      <FileButton label={t("study.open")} onFile={setFile} />
      {file && <Contents file={file} onPick={onPick} onClose={() => setFile(null)} />}
    </>
  );
}

export function FileButton({
  label,
  onFile,
}: {
  label: string;
  onFile: (file: File | null) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon="upload" onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          onFile(currentTarget.files?.[0] ?? null);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** The rules that were guessed for a file, which the reader can change. */
export function ReadAs(props: { info: GameInfo; preset: string; onChange: (to: string) => void }) {
  const { info, preset, onChange } = props;
  const presets = Object.keys(info.presets);
  return (
    <Select
      label={t("study.read_as")}
      value={preset}
      options={presets.map((name) => [name, t(`${info.name}.preset.${name}`)])}
      onChange={onChange}
    />
  );
}

export function Notices({ notices }: { notices: Message[] }) {
  return notices.slice(0, NOTICES).map((notice, index) => (
    <p key={index} class="notice small">
      {say(notice)}
    </p>
  ));
}

function Contents({ file, onPick, onClose }: { file: File; onPick: Picked; onClose: () => void }) {
  const [asked, setAsked] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<unknown>(null);

  async function pick(game: FileGame, isWholeFile = false) {
    try {
      if (game.message && !game.rules) throw new ApiError(422, game.message);
      await onPick(game, game.pdn && !isWholeFile ? new Blob([game.pdn]) : file);
      onClose();
    } catch (error) {
      setRefusal(error);
    }
  }

  const { value, error } = useLoad(async () => {
    const path = `/api/files/games?language=${language()}${asked ? `&preset=${asked}` : ""}`;
    const { games, preset, notices } = await post<Schema<"FileGames">>(path, file);
    const [first] = games as [FileGame];
    const [info] = await Promise.all([getGameInfo(first.game), loadWords(first.game)]);
    const isPlain = games.length === 1 && !first.message && !preset && notices.length === 0;
    if (isPlain) await pick(first, true);
    return { games, preset, notices, info };
  }, [asked]);

  const failure = error ?? refusal;
  return (
    <Dialog title={t("study.open")} onClose={onClose} wide>
      <div class="stack">
        <p class="soft clipped">{file.name}</p>
        {!!failure && (
          <p class="notice bad" role="alert">
            {say(reasonOf(failure))}
          </p>
        )}
        {!value && !error && <Waiting />}
        {value?.preset && <ReadAs info={value.info} preset={value.preset} onChange={setAsked} />}
        {value && <Notices notices={value.notices} />}
        {value && <Games games={value.games} onPick={pick} />}
      </div>
    </Dialog>
  );
}

function Games({ games, onPick }: { games: FileGame[]; onPick: (game: FileGame) => void }) {
  const [sought, setSought] = useState("");
  const [limit, setLimit] = useState(LISTED);
  const found = games
    .map((game, index) => ({
      game,
      title: `${index + 1}. ${seatNames(game.seats).join(" – ")}`,
      about: [...game.about, game.result].filter(Boolean).join(" · "),
    }))
    .filter(({ title, about }) => `${title} ${about}`.toLowerCase().includes(sought));
  return (
    <>
      {games.length > LISTED && (
        <Field label={t("study.search")}>
          <input
            type="search"
            onInput={(event) => setSought(event.currentTarget.value.trim().toLowerCase())}
          />
        </Field>
      )}
      <ul class="bare-list file-games">
        {found.slice(0, limit).map(({ game, title, about }) => (
          <li key={title}>
            <button type="button" onClick={() => onPick(game)}>
              <strong>{title}</strong>
              <span class="soft small">{about}</span>
              {game.message && <span class="fault small">{say(game.message)}</span>}
            </button>
          </li>
        ))}
      </ul>
      {found.length > limit && (
        <Button onClick={() => setLimit(limit + LISTED)}>{t("study.more")}</Button>
      )}
    </>
  );
}
