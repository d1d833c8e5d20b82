/** Giving a table or a club a new host, when its own has lost their phone or left for good. */

import { useState } from "preact/hooks";
import { LONGEST } from "../../api/limits";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/fields";
import { Failure, Waiting } from "../../design/States";
import { toast } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { asOwner } from "../../device/owner";
import { t, written } from "../../words";
import { ago } from "../../words/time";

type Hosted = Schema<"Hosted">;
type Candidate = Schema<"Candidate">;

export function Hosts() {
  const [finding, setFinding] = useState(false);
  const [chosen, setChosen] = useState<Hosted | null>(null);
  function close() {
    setFinding(false);
    setChosen(null);
  }
  return (
    <section class="card stack">
      <h2>{t("parlour.hosts")}</h2>
      <p class="soft">{t("parlour.hosts.about")}</p>
      <div class="row">
        <Button icon="people" onClick={() => setFinding(true)}>
          {t("parlour.hosts.find")}
        </Button>
      </div>
      {finding && !chosen && <FindHosted onChoose={setChosen} onClose={close} />}
      {chosen && <ChooseHost hosted={chosen} onClose={close} />}
    </section>
  );
}

/** What `path` finds for the text in `field`. */
function useSearch<Found>(path: string, label: string) {
  const [search, setSearch] = useState("");
  const query = `${path}?search=${encodeURIComponent(search)}`;
  const { value, error, retry } = useLoad(() => asOwner<Found>("GET", query), [query]);
  const field = (
    <>
      <Field label={label}>
        <input
          type="search"
          maxLength={LONGEST.search}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </Field>
      {error ? <Failure error={error} retry={retry} /> : !value && <Waiting />}
    </>
  );
  return { found: value, field };
}

function FindHosted(props: { onChoose: (hosted: Hosted) => void; onClose: () => void }) {
  const { found, field } = useSearch<Schema<"HostedList">>("/hosted", t("parlour.hosts.search"));
  const all = found && [...found.clubs, ...found.tables];
  return (
    <Dialog title={t("parlour.hosts.find")} onClose={props.onClose}>
      <div class="stack">
        {field}
        {all?.length === 0 && <p class="soft">{t("parlour.hosts.none")}</p>}
        <ul class="bare-list entries">
          {all?.map((hosted) => (
            <li key={hosted.id}>
              <span>
                <strong>{titleOf(hosted)}</strong>
                <span class="soft small">
                  {hosted.hosts.length > 0 &&
                    `${t("parlour.hosts.now", { names: hosted.hosts })} · `}
                  {ago(hosted.updated)}
                </span>
              </span>
              <Button onClick={() => props.onChoose(hosted)}>{t("parlour.hosts.choose")}</Button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function ChooseHost({ hosted, onClose }: { hosted: Hosted; onClose: () => void }) {
  const kind = hosted.game ? "tables" : "clubs";
  const path = `/${kind}/${hosted.id}`;
  const label = t("parlour.hosts.person");
  const { found, field } = useSearch<Schema<"Candidates">>(`${path}/candidates`, label);
  const [person, setPerson] = useState<Candidate | null>(null);

  async function give({ id, name }: Candidate) {
    await asOwner("PUT", `${path}/host`, { person: id });
    toast(t("parlour.hosts.done", { name }));
    onClose();
  }

  const footer = (
    <>
      <Button onClick={onClose}>{t("page.cancel")}</Button>
      <Button kind="primary" disabled={!person} onClick={() => person && give(person)}>
        {t("parlour.hosts.give")}
      </Button>
    </>
  );
  return (
    <Dialog title={t("parlour.hosts")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p>
          <strong>{titleOf(hosted)}</strong>
        </p>
        <p class="soft small">{t(`parlour.hosts.effect.${kind}`)}</p>
        {field}
        {found?.people.length === 0 && <p class="soft">{t("parlour.hosts.nobody")}</p>}
        <div class="entries" role="radiogroup" aria-label={t("parlour.hosts")}>
          {found?.people.map((each) => (
            <label key={each.id}>
              <input
                type="radio"
                name="host"
                checked={each.id === person?.id}
                onChange={() => setPerson(each)}
              />
              <span>
                <strong>{each.name}</strong>
                <span class="soft small">
                  {[
                    each.belongs && t(`parlour.hosts.belongs.${kind}`),
                    each.device,
                    each.seen && ago(each.seen),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </span>
            </label>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

function titleOf({ game, names }: Hosted): string {
  const kind = game ? t(`${game}.name`) : t("parlour.hosts.club");
  return names.length > 0 ? `${kind}: ${written(names)}` : kind;
}
