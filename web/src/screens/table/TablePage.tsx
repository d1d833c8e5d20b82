/** A table's address: the waiting room until every seat is filled, and then the game. */
import { useState } from "preact/hooks";
import { getGameInfo, getParlour } from "../../api/client";
import { LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useFeed } from "../../design/useFeed";
import { loadGameUi } from "../../games";
import { loadWords, seatNames, t } from "../../words";
import type { Panel, TableContext } from "./context";
import { TableFeed } from "./feed";
import { Game } from "./Game";
import { OfTournament } from "./OfTournament";
import { SeatLink } from "./SeatLink";
import { WaitingRoom } from "./WaitingRoom";
import "./table.css";
import "./panels.css";

async function load(id: string) {
  const [feed, { limits }] = await Promise.all([TableFeed.open(id), getParlour()]);
  const { game } = feed.view.peek();
  const [info, ui] = await Promise.all([
    getGameInfo(game),
    loadGameUi(game),
    loadWords(game, "brief"),
  ]);
  return { feed, info, ui, limits };
}

export function TablePage({ id }: { id: string }) {
  const { value, error, retry } = useFeed(() => load(id), [id]);
  if (value) return <Table {...value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Table(loaded: Pick<TableContext, "feed" | "info" | "ui" | "limits">) {
  const { feed } = loaded;
  const [panel, open] = useState<Panel | null>(null);
  if (feed.connection.value === "gone") {
    return (
      <Page>
        <Empty icon="trash" title={t("seat.gone")} text={t("seat.gone.why")}>
          <LinkButton href="/">{t("page.home")}</LinkButton>
        </Empty>
        <OfTournament view={feed.view.value} />
      </Page>
    );
  }
  const view = feed.view.value;
  const names = seatNames(view.seats);
  const ask: TableContext["ask"] = (action) =>
    feed.act(action).then(
      () => true,
      (error) => {
        toastError(error, names);
        return false;
      },
    );
  const table: TableContext = { ...loaded, view, names, ask, open };
  return (
    <>
      {view.status === "waiting" ? (
        <WaitingRoom table={table} panel={panel} />
      ) : (
        <Game table={table} panel={panel} />
      )}
      <SeatLink feed={feed} />
    </>
  );
}
