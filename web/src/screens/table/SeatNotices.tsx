/** Notices about who holds a seat: being removed, coming late, and asking to come back. */
import { Button } from "../../design/Button";
import { t } from "../../words";
import { seatsToAskFor, type TableContext } from "./context";
import { Notice } from "./Notice";

export function SeatNotices({ table }: { table: TableContext }) {
  const { view, names, ask } = table;
  const requests = view.requests.filter(({ id }) => view.you.can_answer.includes(id));
  return (
    <>
      {requests.map(({ id, seat }) => (
        <Notice
          key={id}
          icon="person"
          text={t("seat.return.request", { player: names[seat] ?? "", number: `${id}` })}
          asks
        >
          <Button kind="primary" onClick={() => ask({ action: "let_in", request: id })}>
            {t("seat.return.let_in")}
          </Button>
          <Button onClick={() => ask({ action: "turn_away", request: id })}>
            {t("seat.offer.decline")}
          </Button>
        </Notice>
      ))}
      <MySeatNotice table={table} />
    </>
  );
}

function MySeatNotice({ table }: { table: TableContext }) {
  const { view, feed } = table;
  const { you } = view;
  if (feed.isSitting.value) return null;
  const { asking } = you;
  if (asking !== null) {
    return (
      <Notice icon="clock" text={t("seat.return.waiting", { number: asking })}>
        <Button onClick={() => feed.withdraw(asking)}>{t("page.cancel")}</Button>
      </Notice>
    );
  }
  if (you.removed && you.seats.length === 0)
    return <Notice icon="alert" text={t("seat.removed")} />;
  const news = feed.seatNews.value;
  if (news) {
    const dismiss = () => {
      feed.seatNews.value = null;
    };
    return (
      <Notice icon="person" text={t(`seat.news.${news}`)}>
        <Button onClick={dismiss}>{t("page.ok")}</Button>
      </Notice>
    );
  }
  if (you.seats.length > 0 || you.host || seatsToAskFor(view).length === 0) return null;
  return (
    <Notice icon="person" text={t("seat.return.offer")}>
      <Button onClick={() => table.open("return")}>{t("seat.return")}</Button>
    </Notice>
  );
}

/** The seats that someone whose device has forgotten them may ask for. */
export function SeatsToAskFor({ table }: { table: TableContext }) {
  const { view, names, feed } = table;
  const seats = seatsToAskFor(view);
  async function askFor(seat: number) {
    await feed.askToReturn(seat);
    table.open(null);
  }
  return (
    <div class="stack">
      <p>{t(seats.length > 0 ? "seat.return.how" : "seat.return.none")}</p>
      {seats.map((seat) => (
        <Button key={seat} icon="person" onClick={() => askFor(seat)}>
          {t("seat.return.as", { player: names[seat] ?? "" })}
        </Button>
      ))}
    </div>
  );
}
