/** A planilla, for whoever keeps it and for those who follow it. */

import { useEffect, useState } from "preact/hooks";
import { ApiError, request } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { Button, LinkButton } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import type { IconName } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useFeed } from "../../design/useFeed";
import { useScreenAwake } from "../../device/awake";
import { navigate } from "../../device/router";
import { language, t } from "../../words";
import { BackToClub, clubAddress } from "../club/counting";
import { AdviceDialog } from "./AdviceDialog";
import { PlanillaFeed } from "./feed";
import { whyNotWrite } from "./foresee";
import { Grid, type Place } from "./Grid";
import { Headline, Ranking } from "./Headline";
import { Paper, usePrinting } from "./Paper";
import { Picker } from "./Picker";
import { NamesDialog, OutrightDialog, RulesDialog, ShareDialog } from "./panels";
import "./planilla.css";
import "./dialogs.css";

type Panel = "menu" | "advice" | "outright" | "share" | "names" | "rules" | "ranking" | "delete";

export function PlanillaPage({ id }: { id: string }) {
  const { value, error, retry } = useFeed(
    async () => ({ feed: await PlanillaFeed.open(id) }),
    [id],
  );
  useEffect(() => {
    addEventListener("hashchange", retry);
    return () => removeEventListener("hashchange", retry);
  }, []);
  if (value) return <Pad feed={value.feed} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Pad({ feed }: { feed: PlanillaFeed }) {
  const view = feed.sheet.value;
  const [panel, setPanel] = useState<Panel | null>(null);
  const [place, setPlace] = useState<Place | null>(null);
  const [printed, print] = usePrinting<"filled" | "blank">("filled");
  const close = () => setPanel(null);
  const title = t("planilla.title");
  useScreenAwake(!view.outcome, view.changes);

  function pick({ seat, row }: Place) {
    if (view.choices[seat]?.[row]?.length) return setPlace({ seat, row });
    const reason = whyNotWrite(view, seat, view.boxes[row]?.box ?? "", 0);
    if (reason) toastError(new ApiError(422, reason), view.names);
  }

  async function remove() {
    await request("DELETE", feed.path);
    navigate("/planilla", { replace: true });
  }

  if (feed.connection.value === "gone") {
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
      {!IS_POCKET && (
        <Button
          kind="quiet"
          icon="share"
          label={t("planilla.share.title")}
          onClick={() => setPanel("share")}
        />
      )}
      <Button
        kind="quiet"
        icon="menu"
        label={t("planilla.menu")}
        onClick={() => setPanel("menu")}
      />
    </>
  );
  return (
    <Page
      title={title}
      back={clubAddress(view.club) ?? "/planilla"}
      layout="fill"
      class="pad-page"
      actions={actions}
    >
      <div class="pad-layout" style={{ "--columns": view.names.length }}>
        <Headline feed={feed} />
        <Grid feed={feed} onPick={pick} />
        <Tools feed={feed} onOpen={setPanel} />
        {view.names.length > 1 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <section class="pad-side" aria-label={t("planilla.ranking")} tabIndex={0}>
            <Ranking view={view} />
          </section>
        )}
      </div>
      <Paper game={view.game} boxes={view.boxes} filled={printed === "filled" ? view : undefined} />
      {place && <Picker feed={feed} place={place} onClose={() => setPlace(null)} />}
      {panel === "menu" && <Menu feed={feed} onOpen={setPanel} onPrint={print} />}
      {panel === "advice" && <AdviceDialog feed={feed} onClose={close} />}
      {panel === "outright" && <OutrightDialog feed={feed} onClose={close} />}
      {panel === "share" && <ShareDialog feed={feed} onClose={close} />}
      {panel === "names" && <NamesDialog feed={feed} onClose={close} />}
      {panel === "rules" && <RulesDialog feed={feed} onClose={close} />}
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
          onConfirm={remove}
          onClose={close}
        />
      )}
    </Page>
  );
}

interface Props {
  feed: PlanillaFeed;
  onOpen: (panel: Panel | null) => void;
}

function Tools({ feed, onOpen }: Props) {
  const view = feed.sheet.value;
  const undo = () => view.last && feed.edit({ action: "undo" });
  return (
    <div class="pad-tools">
      {view.can_write && (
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
      {view.can_write && !view.outcome && view.boxes.some((box) => box.ends_when_served) && (
        <Button icon="trophy" onClick={() => onOpen("outright")}>
          {t("planilla.outright.title")}
        </Button>
      )}
      {(view.rematch || (view.can_write && view.outcome)) && (
        <Button kind="primary" icon="redo" onClick={() => feed.playAgain()}>
          {t(view.rematch ? "planilla.again.go" : "planilla.again")}
        </Button>
      )}
      {view.outcome && <BackToClub club={view.club} />}
    </div>
  );
}

function Menu({ feed, onOpen, onPrint }: Props & { onPrint: (what: "filled" | "blank") => void }) {
  const view = feed.sheet.value;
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
  const notWon = () => feed.edit({ action: "win_outright", seat: null });
  return (
    <Dialog title={t("planilla.menu")} onClose={() => onOpen(null)}>
      <div class="menu">
        {item("list", t("planilla.ranking"), "ranking")}
        {item("book", t("page.rules.title"), "rules")}
        {item("print", t("planilla.print.filled"), null, () => onPrint("filled"))}
        {item("sheet", t("planilla.print.blank"), null, () => onPrint("blank"))}
        <LinkButton
          icon="download"
          href={`${feed.path}/csv?language=${language()}`}
          download="planilla.csv"
        >
          {t("planilla.csv.download")}
        </LinkButton>
        {view.can_write && item("edit", t("planilla.names.title"), "names")}
        {view.can_write &&
          view.outright !== null &&
          item("undo", t("planilla.outright.erase"), null, notWon)}
        {view.can_write && item("trash", t("planilla.delete.title"), "delete")}
      </div>
    </Dialog>
  );
}
