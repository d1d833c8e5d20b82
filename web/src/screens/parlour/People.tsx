/** Giving someone their profile back, and making one person of two. */
import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Share } from "../../design/Share";
import { toast } from "../../design/Toasts";
import { asOwner } from "../../device/owner";
import { t } from "../../words";
import { type Candidate, ChoosePerson } from "./ChoosePerson";

export function People() {
  const [task, setTask] = useState<"link" | "merge">();
  const close = () => setTask(undefined);
  return (
    <section class="card stack">
      <h2>{t("parlour.people")}</h2>
      <p class="soft">{t("parlour.people.about")}</p>
      <div class="row">
        <Button icon="link" onClick={() => setTask("link")}>
          {t("parlour.people.link")}
        </Button>
        <Button icon="people" onClick={() => setTask("merge")}>
          {t("parlour.people.merge")}
        </Button>
      </div>
      {task === "link" && <GiveBack onClose={close} />}
      {task === "merge" && <Merge onClose={close} />}
    </section>
  );
}

function GiveBack({ onClose }: { onClose: () => void }) {
  const [link, setLink] = useState<{ name: string; code: string }>();
  async function make({ id, name }: Candidate) {
    setLink({ name, ...(await asOwner<Schema<"LinkCode">>("POST", `/people/${id}/link`)) });
  }
  const title = t("parlour.people.link");
  if (!link) {
    return (
      <ChoosePerson
        title={title}
        about={t("parlour.people.link.about")}
        action={t("parlour.people.link.make")}
        onChoose={make}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack">
        <p>{t("parlour.people.link.how", { name: link.name })}</p>
        <Share path={`/me#link=${link.code}`} />
      </div>
    </Dialog>
  );
}

function Merge({ onClose }: { onClose: () => void }) {
  const [[kept, other], setChosen] = useState<Candidate[]>([]);
  const title = t("parlour.people.merge");
  if (!kept || !other) {
    return (
      <ChoosePerson
        key={kept?.id}
        title={title}
        about={
          kept
            ? t("parlour.people.merge.other", { name: kept.name })
            : t("parlour.people.merge.kept")
        }
        but={kept?.id}
        action={t("parlour.hosts.choose")}
        onChoose={(person) => setChosen(kept ? [kept, person] : [person])}
        onClose={onClose}
      />
    );
  }
  const merge = async () => {
    await asOwner("POST", `/people/${other.id}/merge`, { person: kept.id });
    toast(t("parlour.people.merge.done", { name: kept.name }));
  };
  return (
    <Confirm
      title={title}
      text={t("parlour.people.merge.question", { kept: kept.name, other: other.name })}
      action={t("parlour.people.merge.confirm")}
      onConfirm={merge}
      onClose={onClose}
    />
  );
}
