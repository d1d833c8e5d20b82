/** A game's title, players, date and result, the collection that it is in, and deleting it. */
import { useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Field, Select } from "../../design/fields";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import type { Side } from "../../games/game";
import { t } from "../../words";
import { isMirror, myCollections, nameOf } from "../collections/api";
import type { KeptGame } from "./keeping";
import { withResult } from "./study";

const RESULTS = ["1-0", "1/2-1/2", "0-1"];

interface Props {
  game: KeptGame;
  sides: Side[];
  onDeleted: () => void;
  onClose: () => void;
}

export function Details({ game, sides, onDeleted, onClose }: Props) {
  const [study, { collection, table }] = [game.study.value, game.about.value];
  const [isDeleting, setDeleting] = useState(false);
  const collections = useLoad(myCollections, [collection?.id]).value ?? [];
  const homes = collections.filter((each) => !isMirror(each) || each.id === collection?.id);
  const results = [...new Set([...RESULTS, study.result])].filter((each) => each !== "*");

  async function moveTo(id: string) {
    await game.save();
    await sendWithRetry(`/api/studies/${game.id}`, { collection: id }, "PATCH");
    await game.refresh();
  }
  const tag = (name: string, label: string) => (
    <Field key={name} label={label}>
      <input
        value={study.tags[name] ?? ""}
        maxLength={LONGEST.title}
        onInput={({ currentTarget }) =>
          game.change({ ...study, tags: { ...study.tags, [name]: currentTarget.value } })
        }
      />
    </Field>
  );
  const footer = (
    <Button kind="primary" icon="check" onClick={onClose}>
      {t("study.done")}
    </Button>
  );
  return (
    <Dialog title={t("study.details")} onClose={onClose} footer={footer}>
      <div class="stack">
        {tag("Event", t("study.details.event"))}
        {!table && sides.map((side) => tag(side.tag, side.name))}
        {tag("Date", t("study.details.date"))}
        <Select
          label={t("collections.result")}
          value={study.result}
          options={[["*", t("collections.result.none")], ...results.map((r) => [r, r] as const)]}
          onChange={(result) => game.change(withResult(study, result))}
        />
        {collection && homes.length > 1 && (
          <Select
            label={t("study.details.collection")}
            value={collection.id}
            options={homes.map((each) => [each.id, nameOf(each)])}
            onChange={(id) => moveTo(id).catch(toastError)}
          />
        )}
        {game.isKept && (
          <Button kind="danger" icon="trash" onClick={() => setDeleting(true)}>
            {t("study.delete")}
          </Button>
        )}
      </div>
      {isDeleting && (
        <Confirm
          title={t("study.delete")}
          text={t(table ? "study.delete.played" : "study.delete.text")}
          action={t("collections.delete.confirm")}
          onConfirm={() => game.delete().then(onDeleted)}
          onClose={() => setDeleting(false)}
        />
      )}
    </Dialog>
  );
}
