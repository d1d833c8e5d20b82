/** The small dialogs that the menu and the buttons open. */
import { useState } from "preact/hooks";
import { getParlour } from "../../api/client";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Segments } from "../../design/fields";
import { Share } from "../../design/Share";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { RulesPanel } from "../learn/RulesPanel";
import { type Keeping, PENCIL } from "./keeping";
import { WhoSelect } from "./WhoSelect";

interface Props {
  at: Keeping;
  onClose: () => void;
}

export function ShareDialog({ at: { view, token }, onClose }: Props) {
  const [writes, setWrites] = useState(false);
  const options = [
    [false, t("planilla.share.follow")],
    [true, t("planilla.share.write")],
  ] as const;
  return (
    <Dialog title={t("planilla.share.title")} onClose={onClose}>
      <div class="stack">
        {token && (
          <Segments
            label={t("planilla.share.for")}
            value={writes}
            options={options}
            onChange={setWrites}
          />
        )}
        <p>{t(writes ? "planilla.share.write_about" : "planilla.share.follow_about")}</p>
        <Share key={writes} path={`/p/${view.id}${writes ? PENCIL + token : ""}`} />
      </div>
    </Dialog>
  );
}

export function OutrightDialog({ at: { view, edit }, onClose }: Props) {
  const [seat, setSeat] = useState(view.turn ?? 0);
  function confirm() {
    onClose();
    edit({ action: "win_outright", seat });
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

export function NamesDialog({ at: { view, edit }, onClose }: Props) {
  const [typed, setTyped] = useState<Record<number, string>>({});
  const longest = useLoad(getParlour, []).value?.limits.name;
  function save(event: Event) {
    event.preventDefault();
    onClose();
    for (const [seat, name] of Object.entries(typed)) {
      if (name.trim()) edit({ action: "rename", seat: Number(seat), name });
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
            maxLength={longest}
            onInput={({ currentTarget }) => setTyped({ ...typed, [seat]: currentTarget.value })}
          />
        ))}
      </form>
    </Dialog>
  );
}

export function RulesDialog({ at: { view }, onClose }: Props) {
  return (
    <Dialog title={t("page.rules.title")} onClose={onClose}>
      <RulesPanel game={view.game} rules={view.rules} />
    </Dialog>
  );
}
