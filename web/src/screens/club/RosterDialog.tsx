/** Adding names that are typed, pasted or in a file. They are shown before they are added. */
import { useEffect, useState } from "preact/hooks";
import { post, reasonOf } from "../../api/client";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/fields";
import { Waiting } from "../../design/States";
import { toast } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { stored } from "../../device/stored";
import { say, t } from "../../words";
import type { ClubFeed } from "./feed";

type Preview = Schema<"RosterPreview">;

interface Props {
  feed: ClubFeed;
  onClose: () => void;
}

/** Well past the server's limit, so that it refuses a huge file without waiting for all of it. */
const MOST_BYTES = 4 * 2 ** 20;

/** A long list typed on a phone must outlast a slip of the finger. */
const typed = stored("typed-roster", (found) => (typeof found === "string" ? found : ""));

export function RosterDialog({ feed, onClose }: Props) {
  const [source, setSource] = useState<Blob | null>(null);
  const [refusal, setRefusal] = useState<unknown>();
  function back(error?: unknown) {
    setRefusal(error);
    setSource(null);
  }
  if (source) return <Checking {...{ feed, source, onClose }} onBack={back} />;
  const footer = (
    <Button
      kind="primary"
      disabled={!typed.value.trim()}
      onClick={() => setSource(new Blob([typed.value]))}
    >
      {t("club.roster.see")}
    </Button>
  );
  return (
    <Dialog title={t("club.roster")} onClose={onClose} footer={footer}>
      <div class="stack">
        {refusal ? (
          <p class="notice bad" role="alert">
            {say(reasonOf(refusal))}
          </p>
        ) : (
          <p>{t("club.roster.about")}</p>
        )}
        <Field label={t("club.roster.names")}>
          <textarea
            rows={6}
            value={typed.value}
            autocapitalize="words"
            spellcheck={false}
            onInput={({ currentTarget: { value } }) => typed.update(() => value)}
          />
        </Field>
        <label class="button roster-file">
          {t("club.roster.file")}
          <input
            type="file"
            class="visually-hidden"
            onChange={(event) => setSource(event.currentTarget.files?.[0] ?? null)}
          />
        </label>
      </div>
    </Dialog>
  );
}

const toggled = <Item,>(list: Item[], item: Item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

function Checking(props: Props & { source: Blob; onBack: (refusal?: unknown) => void }) {
  const { feed, source, onBack, onClose } = props;
  const [columns, setColumns] = useState<number[] | null>(null);
  const [unticked, setUnticked] = useState<string[]>([]);
  const query = columns?.map((column) => `columns=${column}`).join("&") ?? "";
  const { value, error } = useLoad(
    () => post<Preview>(`${feed.path}/roster/preview?${query}`, source.slice(0, MOST_BYTES)),
    [query],
  );
  // A list that cannot be read at all is mended where it was typed.
  useEffect(() => {
    if (error && !value) onBack(error);
  }, [error]);
  const found = error || columns?.length === 0 ? undefined : value;
  const names = found?.names.filter((name) => !unticked.includes(name)) ?? [];

  async function add() {
    const lines = ["Name", ...names.map((name) => `"${name.replaceAll('"', '""')}"`)];
    const list = new Blob([lines.join("\n")]);
    const { added } = await post<Schema<"RosterAdded">>(`${feed.path}/roster`, list);
    if (!(source instanceof File)) typed.update(() => "");
    toast(t("club.roster.added", { count: added.length }));
    onClose();
  }

  const footer = (
    <>
      <Button onClick={() => onBack()}>{t("page.back")}</Button>
      {names.length > 0 && (
        <Button kind="primary" onClick={add}>
          {t("club.roster.add", { count: names.length })}
        </Button>
      )}
    </>
  );
  const problem = error ? reasonOf(error) : value?.unclear;
  const chosen = columns ?? value?.columns ?? [];
  return (
    <Dialog title={t("club.roster.check")} onClose={onClose} footer={footer}>
      <div class="stack">
        {!value && !error && <Waiting />}
        {problem && (
          <p class={error ? "notice bad" : "notice"} role="alert">
            {say(problem)}
          </p>
        )}
        {value && value.examples.length > 1 && (
          <details open={value.unclear !== null || columns !== null}>
            <summary class="roster-columns">{t("club.roster.columns")}</summary>
            {value.examples.map((cells, index) => (
              <Tick
                key={index}
                text={`${cells.filter(Boolean).join(", ")}…`}
                checked={chosen.includes(index)}
                onChange={() => setColumns(toggled(chosen, index))}
              />
            ))}
          </details>
        )}
        <div>
          {found && found.names.length > 0 && <h3>{t("club.roster.names")}</h3>}
          {found?.names.map((name) => (
            <Tick
              key={name}
              text={name}
              checked={!unticked.includes(name)}
              onChange={() => setUnticked(toggled(unticked, name))}
            />
          ))}
        </div>
        {found && <LeftOut preview={found} />}
      </div>
    </Dialog>
  );
}

function Tick(props: { text: string; checked: boolean; onChange: () => void }) {
  return (
    <label class="roster-tick">
      <input type="checkbox" checked={props.checked} onChange={props.onChange} />
      <span>{props.text}</span>
    </label>
  );
}

function LeftOut({ preview }: { preview: Preview }) {
  const reasons = (["known", "repeated", "skipped"] as const).filter((why) => preview[why].length);
  return (
    <>
      {reasons.map((why) => (
        <p key={why} class="soft small">
          <strong>{t(`club.roster.left.${why}`)}</strong> {preview[why].join(" · ")}
        </p>
      ))}
    </>
  );
}
