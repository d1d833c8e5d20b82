/** A table's address: the waiting room until every seat is filled, and then the game. */
import { useEffect, useState } from "preact/hooks";
import { getGameInfo, getParlour } from "../../api/client";
import { LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toast, toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { loadGameUi } from "../../games";
import { loadWords, seatNames, t } from "../../words";
import type { Panel, TableContext } from "./context";
import { Feed } from "./feed";
import { Game } from "./Game";
import { Panels } from "./Panels";
import { WaitingRoom } from "./WaitingRoom";
import "./table.css";
import "./panels.css";

async function load(id: string) {
  const [feed, { limits }] = await Promise.all([Feed.open(id), getParlour()]);
  const { game } = feed.view.peek();
  const [info, ui] = await Promise.all([
    getGameInfo(game),
    loadGameUi(game),
    loadWords(game),
    claimSeat(feed),
  ]);
  return { feed, info, ui, limits };
}

/** A seat's private link ends in `#seat=CODE`, a part of the address that no server logs. */
async function claimSeat(feed: Feed): Promise<void> {
  const code = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!code) return;
  await feed.sit("claim", { code }).then(() => toast(t("seat.claimed")), toastError);
  history.replaceState(null, "", location.pathname);
}

export function TablePage({ id }: { id: string }) {
  const { value, error, retry } = useLoad(() => load(id), [id]);
  const rewound = value?.feed.rewound.value;
  useEffect(() => {
    if (rewound) retry();
  }, [rewound]);
  if (value && !rewound) return <Table {...value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Table(loaded: Pick<TableContext, "feed" | "info" | "ui" | "limits">) {
  const { feed } = loaded;
  const [panel, open] = useState<Panel | null>(null);
  useEffect(() => {
    const claim = () => claimSeat(feed);
    feed.connect();
    addEventListener("hashchange", claim);
    return () => {
      feed.close();
      removeEventListener("hashchange", claim);
    };
  }, [feed]);

  if (feed.connection.value === "gone") {
    return (
      <Page>
        <Empty icon="trash" title={t("seat.gone")} text={t("seat.gone.why")}>
          <LinkButton href="/">{t("page.home")}</LinkButton>
        </Empty>
      </Page>
    );
  }
  const view = feed.view.value;
  const names = seatNames(view.seats);
  const ask: TableContext["ask"] = (action) =>
    feed.act(action).catch((error) => void toastError(error, names));
  const table: TableContext = { ...loaded, view, names, ask, open };
  if (view.status !== "waiting") return <Game table={table} panel={panel} />;
  return (
    <>
      <WaitingRoom table={table} />
      <Panels table={table} panel={panel} told={0} />
    </>
  );
}
