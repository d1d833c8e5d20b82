/** A planilla, for whoever keeps it and for those who follow it. */
import { useEffect, useState } from "preact/hooks";
import { request } from "../../api/client";
import { Button, LinkButton } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import type { IconName } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { useScreenAwake } from "../../device/awake";
import { navigate } from "../../device/router";
import { language, t } from "../../words";
import { AdviceDialog } from "./AdviceDialog";
import { PLANILLAS } from "./api";
import { Grid, type Place } from "./Grid";
import { type Keeping, type Opened, open, useKeeping } from "./keeping";
import { begin, forget } from "./mine";
import { Paper, usePrinting } from "./Paper";
import { Picker } from "./Picker";
import { NamesDialog, OutrightDialog, RulesDialog, ShareDialog } from "./panels";
import { Ranking, Standing } from "./Standing";
import "./planilla.css";
import "./dialogs.css";

type Panel = "menu" | "advice" | "outright" | "share" | "names" | "rules" | "ranking" | "delete";

export function PlanillaPage({ id }: { id: string }) {
  const { value, error, retry } = useLoad(() => open(id), [id]);
  useEffect(() => {
    addEventListener("hashchange", retry);
    return () => removeEventListener("hashchange", retry);
  }, []);
  if (value) return <Pad opened={value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Pad({ opened }: { opened: Opened }) {
  const at = useKeeping(opened);
  const { view, token } = at;
  const [panel, setPanel] = useState<Panel | null>(null);
  const [place, setPlace] = useState<Place | null>(null);
  const [printed, print] = usePrinting<"filled" | "blank">("filled");
  const close = () => setPanel(null);
  const title = t("planilla.title");
  useScreenAwake(!view.outcome, view.seq);

  function pick({ seat, row }: Place) {
    if (view.choices[seat]?.[row]?.length) return setPlace({ seat, row });
    // The server refuses this, and says why.
    at.edit({ action: "write", seat, box: view.boxes[row]?.box ?? "", points: 0 });
  }

  async function remove() {
    await request("DELETE", `${PLANILLAS}/${view.id}`, undefined, token);
    forget(view.id);
    navigate("/planilla", { replace: true });
  }

  if (at.connection === "gone") {
    return (
      <Page title={title}>
        <Empty icon="sheet" title={t("planilla.refused.not_found")}>
          <LinkButton href="/planilla">{t("planilla.new.title")}</LinkButton>
        </Empty>
      </Page>
    );
  }
  const actions = (
    <>
      <Button
        kind="quiet"
        icon="share"
        label={t("planilla.share.title")}
        onClick={() => setPanel("share")}
      />
      <Button
        kind="quiet"
        icon="menu"
        label={t("planilla.menu")}
        onClick={() => setPanel("menu")}
      />
    </>
  );
  return (
    <Page title={title} back="/planilla" layout="fill" class="pad-page" actions={actions}>
      <div class="pad-layout" style={{ "--columns": view.names.length }}>
        <Standing at={at} />
        <Grid at={at} onPick={pick} />
        <Tools at={at} onOpen={setPanel} />
        {view.names.length > 1 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <section class="pad-side" aria-label={t("planilla.ranking")} tabIndex={0}>
            <Ranking view={view} />
          </section>
        )}
      </div>
      <Paper game={view.game} boxes={view.boxes} filled={printed === "filled" ? view : undefined} />
      {place && <Picker at={at} place={place} onClose={() => setPlace(null)} />}
      {panel === "menu" && <Menu at={at} onOpen={setPanel} onPrint={print} />}
      {panel === "advice" && <AdviceDialog at={at} onClose={close} />}
      {panel === "outright" && <OutrightDialog at={at} onClose={close} />}
      {panel === "share" && <ShareDialog at={at} onClose={close} />}
      {panel === "names" && <NamesDialog at={at} onClose={close} />}
      {panel === "rules" && <RulesDialog at={at} onClose={close} />}
      {panel === "ranking" && (
        <Dialog title={t("planilla.ranking")} onClose={close}>
          <Ranking view={view} />
        </Dialog>
      )}
      {panel === "delete" && (
        <Confirm
          title={t("planilla.delete.title")}
          text={t("planilla.delete.about")}
          action={t("planilla.delete.title")}
          onConfirm={() => remove().catch(toastError)}
          onClose={close}
        />
      )}
    </Page>
  );
}

interface Props {
  at: Keeping;
  onOpen: (panel: Panel | null) => void;
}

function Tools({ at: { view, token, edit }, onOpen }: Props) {
  const undo = () => view.last && edit({ action: "undo" });
  return (
    <div class="pad-tools">
      {token && (
        <Button icon="undo" aria-disabled={!view.last} onClick={undo}>
          {t("planilla.undo")}
        </Button>
      )}
      {view.outcome ? (
        <Button icon="list" onClick={() => onOpen("ranking")}>
          {t("planilla.ranking")}
        </Button>
      ) : (
        <Button icon="hint" onClick={() => onOpen("advice")}>
          {t("planilla.advice.title")}
        </Button>
      )}
      {token && !view.outcome && view.boxes.some((box) => box.ends_when_served) && (
        <Button icon="trophy" onClick={() => onOpen("outright")}>
          {t("planilla.outright.title")}
        </Button>
      )}
      {token && view.outcome && (
        <Button
          kind="primary"
          icon="redo"
          onClick={() => begin(view.names, view.rules).catch(toastError)}
        >
          {t("planilla.again")}
        </Button>
      )}
    </div>
  );
}

function Menu({ at, onOpen, onPrint }: Props & { onPrint: (what: "filled" | "blank") => void }) {
  const { view, token } = at;
  const item = (icon: IconName, text: string, panel: Panel | null, action?: () => void) => (
    <Button
      icon={icon}
      onClick={() => {
        onOpen(panel);
        action?.();
      }}
    >
      {text}
    </Button>
  );
  const notWon = () => at.edit({ action: "win_outright", seat: null });
  return (
    <Dialog title={t("planilla.menu")} onClose={() => onOpen(null)}>
      <div class="menu">
        {item("list", t("planilla.ranking"), "ranking")}
        {item("book", t("page.rules.title"), "rules")}
        {item("print", t("planilla.print.filled"), null, () => onPrint("filled"))}
        {item("sheet", t("planilla.print.blank"), null, () => onPrint("blank"))}
        <LinkButton
          icon="download"
          href={`${PLANILLAS}/${view.id}/csv?language=${language()}`}
          download="planilla.csv"
        >
          {t("planilla.csv.download")}
        </LinkButton>
        {token && item("edit", t("planilla.names.title"), "names")}
        {token &&
          view.outright !== null &&
          item("undo", t("planilla.outright.erase"), null, notWon)}
        {token && item("trash", t("planilla.delete.title"), "delete")}
      </div>
    </Dialog>
  );
}
