/** The small dialogs that the menu and the buttons open. */

import { useState } from "preact/hooks";
import { post } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Segments } from "../../design/fields";
import { Share } from "../../design/Share";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { RulesPanel } from "../learn/RulesPanel";
import { PENCIL, type PlanillaFeed } from "./feed";
import { WhoSelect } from "./WhoSelect";

interface Props {
  feed: PlanillaFeed;
  onClose: () => void;
}

export function ShareDialog({ feed, onClose }: Props) {
  const view = feed.sheet.value;
  const [writes, setWrites] = useState(false);
  const options = [
    [false, t("planilla.share.follow")],
    [true, t("planilla.share.write")],
  ] as const;
  return (
    <Dialog title={t("planilla.share.title")} onClose={onClose}>
      <div class="stack">
        {view.can_write && (
          <Segments
            label={t("planilla.share.for")}
            value={writes}
            options={options}
            onChange={setWrites}
          />
        )}
        <p>{t(writes ? "planilla.share.write_about" : "planilla.share.follow_about")}</p>
        {writes ? <WritersLink feed={feed} /> : <Share path={`/p/${view.id}`} />}
      </div>
    </Dialog>
  );
}

function WritersLink({ feed }: { feed: PlanillaFeed }) {
  const { value, error, retry } = useLoad(
    () => post<{ token: string }>(`${feed.path}/link`, {}),
    [],
  );
  if (value) return <Share path={`/p/${feed.sheet.value.id}#${PENCIL}=${value.token}`} />;
  return error ? <Failure error={error} retry={retry} /> : <Waiting />;
}

export function OutrightDialog({ feed, onClose }: Props) {
  const view = feed.sheet.value;
  const [seat, setSeat] = useState(view.turn ?? 0);
  function confirm() {
    onClose();
    feed.edit({ action: "win_outright", seat });
  }
  const footer = (
    <Button kind="primary" icon="trophy" onClick={confirm}>
      {t("planilla.outright.confirm")}
    </Button>
  );
  return (
    <Dialog title={t("planilla.outright.title")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p>{t("planilla.outright.about")}</p>
        <WhoSelect view={view} seat={seat} onChange={setSeat} />
      </div>
    </Dialog>
  );
}

export function NamesDialog({ feed, onClose }: Props) {
  const view = feed.sheet.value;
  const [typed, setTyped] = useState<Record<number, string>>({});
  function save(event: Event) {
    event.preventDefault();
    onClose();
    for (const [seat, old] of view.names.entries()) {
      const name = typed[seat]?.trim();
      if (name && name !== old) feed.edit({ action: "rename", seat, name });
    }
  }
  const footer = (
    <Button kind="primary" type="submit" form="pad-names">
      {t("planilla.names.save")}
    </Button>
  );
  return (
    <Dialog title={t("planilla.names.title")} onClose={onClose} footer={footer}>
      <form id="pad-names" class="pad-names" onSubmit={save}>
        {view.names.map((name, seat) => (
          <input
            key={seat}
            aria-label={t("core.player", { number: seat + 1 })}
            value={typed[seat] ?? name}
            maxLength={LONGEST.name}
            onInput={({ currentTarget }) => setTyped({ ...typed, [seat]: currentTarget.value })}
          />
        ))}
      </form>
    </Dialog>
  );
}

export function RulesDialog({ feed, onClose }: Props) {
  const view = feed.sheet.value;
  return (
    <Dialog title={t("page.rules.title")} onClose={onClose}>
      <RulesPanel game={view.game} rules={view.rules} />
    </Dialog>
  );
}
