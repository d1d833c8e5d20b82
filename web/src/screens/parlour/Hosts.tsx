/** Giving a table or a club a new host, when its own has lost their phone or left for good. */

import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { toast } from "../../design/Toasts";
import { asOwner } from "../../device/owner";
import { t, written } from "../../words";
import { ago } from "../../words/time";
import { type Candidate, ChoosePerson } from "./ChoosePerson";
import { useSearch } from "./search";

type Hosted = Schema<"Hosted">;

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
  async function give({ id, name }: Candidate) {
    await asOwner("PUT", `${path}/host`, { person: id });
    toast(t("parlour.hosts.done", { name }));
    onClose();
  }

  return (
    <ChoosePerson
      title={t("parlour.hosts")}
      subject={titleOf(hosted)}
      about={t(`parlour.hosts.effect.${kind}`)}
      path={`${path}/candidates`}
      belonging={t(`parlour.hosts.belongs.${kind}`)}
      action={t("parlour.hosts.give")}
      onChoose={give}
      onClose={onClose}
    />
  );
}

function titleOf({ game, names }: Hosted): string {
  const kind = game ? t(`${game}.name`) : t("parlour.hosts.club");
  return names.length > 0 ? `${kind}: ${written(names)}` : kind;
}
