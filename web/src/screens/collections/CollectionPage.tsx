/** One collection: searching its games, and looking after it. */
import { useState } from "preact/hooks";
import { ApiError, reasonOf, request, sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { sleep } from "../../api/sleep";
import { Button, LinkButton } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { Field, Select } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { bookmark, dropHash, navigate, setBookmark } from "../../device/router";
import { language, say, t } from "../../words";
import { linkedPosition } from "../study/links";
import { loadStudied } from "../study/studied";
import { AddFile } from "./AddFile";
import { type Found, isMirror, myCollections, nameOf, refreshed, type Search, search } from "./api";
import { GameList, RESULTS } from "./GameList";
import { NameDialog } from "./NameDialog";
import "./collections.css";

/** Typing is searched for when it pauses. */
const PAUSE_MS = 200;

async function load(id: string) {
  const [{ info }, mine] = await Promise.all([loadStudied(), myCollections()]);
  const collection = mine.find((each) => each.id === id);
  if (!collection) throw new ApiError(404, { key: "collections.not_found", params: {} });
  await refreshed(collection).catch(toastError);
  const linked = linkedPosition(info);
  const start = { position: linked?.position };
  return { collection, position: linked && { game: info.name, rules: linked.rules, start } };
}

export function CollectionPage({ id }: { id: string }) {
  const { value, error, retry } = useLoad(() => load(id), [id]);
  const [doing, setDoing] = useState<"renaming" | "deleting" | null>(null);
  const path = `/api/collections/${id}`;
  if (!value) {
    return (
      <Page title={t("collections.title")} back="/collections">
        {error ? <Failure error={error} retry={retry} /> : <Waiting />}
      </Page>
    );
  }
  const { collection } = value;
  const name = nameOf(collection);
  const remove = async () => {
    await request("DELETE", path);
    navigate("/collections", { replace: true });
  };
  const anyPosition = () => {
    dropHash();
    retry();
  };
  return (
    <Page title={name} back="/collections" class="collections">
      <div class="stack">
        <div class="row tools">
          {!isMirror(collection) && <AddFile into={{ id, onAdded: retry }} />}
          <LinkButton icon="download" href={`${path}/pdn?language=${language()}`}>
            {t("study.download_pdn")}
          </LinkButton>
          {!collection.source && (
            <Button
              icon="edit"
              label={t("collections.rename")}
              onClick={() => setDoing("renaming")}
            />
          )}
          <Button
            icon="trash"
            label={t("collections.delete")}
            onClick={() => setDoing("deleting")}
          />
        </div>
        <Games {...value} onAnyPosition={anyPosition} />
      </div>
      {doing === "renaming" && (
        <NameDialog
          title={t("collections.rename")}
          name={name}
          onName={(name) => sendWithRetry(path, { name }, "PATCH").then(retry)}
          onClose={() => setDoing(null)}
        />
      )}
      {doing === "deleting" && (
        <Confirm
          title={t("collections.delete")}
          text={t(isMirror(collection) ? "collections.delete.notes" : "collections.delete.text", {
            name,
          })}
          action={t("collections.delete.confirm")}
          onConfirm={remove}
          onClose={() => setDoing(null)}
        />
      )}
    </Page>
  );
}

type Props = Awaited<ReturnType<typeof load>> & { onAnyPosition: () => void };

function Games({ collection, position, onAnyPosition }: Props) {
  const [sought, setSought] = useState(() => bookmark<Search>() ?? {});
  const { value, error } = useLoad(
    async (isCurrent) => {
      await sleep(Object.keys(sought).length > 0 ? PAUSE_MS : 0);
      if (!isCurrent()) return;
      setBookmark(sought);
      return search(collection.id, { ...sought, position });
    },
    [collection, sought],
  );
  /** The first page that later ones were added to, and the list so far. */
  const [longer, setLonger] = useState<{ first?: Found; games: Found["games"] }>();
  const games = (longer?.first === value ? longer : value)?.games ?? [];
  async function showMore() {
    const next = await search(collection.id, { ...sought, position, skip: games.length });
    setLonger({ first: value, games: [...games, ...next.games] });
  }
  const box = (name: "player" | "event" | "since" | "until", example?: string) => (
    <Field label={t(`collections.search.${name}`)}>
      <input
        type="search"
        value={sought[name] ?? ""}
        placeholder={example}
        maxLength={LONGEST.search}
        onInput={({ currentTarget }) => setSought({ ...sought, [name]: currentTarget.value })}
      />
    </Field>
  );
  if (value?.count === 0 && !position && Object.keys(sought).length === 0) {
    const text = t(isMirror(collection) ? "collections.empty.played" : "collections.empty.text");
    return <Empty icon="book" title={t("collections.empty")} text={text} />;
  }
  const results = Object.entries(RESULTS).map(
    ([result, text]) => [result as Search["result"], text || t("collections.result.none")] as const,
  );
  return (
    <>
      <div class="card game-search">
        {box("player")}
        {box("event")}
        {box("since", "1950")}
        {box("until", "2024-05-31")}
        <Select
          label={t("collections.result")}
          value={sought.result}
          options={[[undefined, t("collections.result.any")], ...results]}
          onChange={(result) => setSought({ ...sought, result })}
        />
        {position ? (
          <Button icon="close" class="by-position" onClick={onAnyPosition}>
            {t("collections.search.position")}
          </Button>
        ) : (
          <p class="soft small by-position">{t("collections.search.how")}</p>
        )}
      </div>
      <p class={error ? "notice small" : "soft"} role="status">
        {error ? say(reasonOf(error)) : value && t("collections.games", { count: value.count })}
      </p>
      {games.length > 0 && (
        <div class="card">
          <GameList games={games} />
        </div>
      )}
      {value && games.length < value.count && <Button onClick={showMore}>{t("study.more")}</Button>}
    </>
  );
}
