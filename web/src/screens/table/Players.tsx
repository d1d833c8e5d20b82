/** Everyone at the table, and what can be done about each seat. */
import { useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Seat } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Share } from "../../design/Share";
import { toastError } from "../../design/Toasts";
import { t } from "../../words";
import { USUAL_LEVEL } from "../lobby/plan";
import type { TableContext } from "./context";

export function seatStatus(seat: Seat): string {
  if (seat.open) return t("seat.is.open");
  if (seat.resigned) return t("seat.is.resigned");
  if (seat.bot) return t("seat.is.level", { level: seat.bot });
  if (seat.stand_in) return t("seat.is.stood_in");
  return t(seat.connected ? "seat.is.here" : "seat.is.away");
}

export function Players({ table }: { table: TableContext }) {
  const { seats, watchers } = table.view;
  return (
    <div>
      <ol class="bare-list players">
        {seats.map((seat, number) => (
          <Player key={number} table={table} seat={seat} number={number} />
        ))}
      </ol>
      {watchers > 0 && <p class="soft small">{t("seat.watchers", { count: watchers })}</p>}
    </div>
  );
}

function Player({ table, seat, number }: { table: TableContext; seat: Seat; number: number }) {
  const { view, ui, feed, ask } = table;
  const [code, setCode] = useState<string | null>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [removing, setRemoving] = useState(false);
  const player = table.names[number] ?? "";
  const mine = view.you.seats.includes(number);
  const inCharge = seat.name !== null && (mine || view.you.host);
  const playing = view.status === "playing" && !seat.resigned;
  const issueLink = () =>
    post<{ code: string }>(`${feed.path}/seats/${number}/link`, {}, feed.token).then(
      (link) => setCode(link.code),
      toastError,
    );
  const remove = () => ask({ action: "remove", seat: number });
  return (
    <li>
      <span class="token">
        <ui.Token board={view.board} seat={number} />
      </span>
      <span class="who">
        <strong>
          {!seat.open && player} {mine && <span class="badge">{t("seat.is.yours")}</span>}
        </strong>
        <span class="soft small">{seatStatus(seat)}</span>
      </span>
      {seat.open && view.you.host && (
        <Button
          class="small"
          onClick={() => ask({ action: "seat_bot", seat: number, level: USUAL_LEVEL })}
        >
          {t("seat.seat_computer")}
        </Button>
      )}
      {inCharge && (
        <Button
          kind="quiet"
          icon="more"
          label={t("seat.options", { player })}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
      )}
      {inCharge && unfolded && (
        <div class="row">
          {playing && !seat.stand_in && (
            <Button onClick={() => ask({ action: "stand_in", seat: number })}>
              {t("seat.hand_over")}
            </Button>
          )}
          {mine && playing && seat.stand_in && (
            <Button onClick={() => ask({ action: "reclaim", seat: number })}>
              {t("seat.reclaim")}
            </Button>
          )}
          <Button onClick={issueLink}>{t(mine ? "seat.link.move" : "seat.link.reissue")}</Button>
          {!mine && view.status !== "over" && (
            <Button onClick={() => setRemoving(true)}>{t("seat.remove")}</Button>
          )}
          {mine && !view.you.host && view.status === "waiting" && (
            <Button onClick={remove}>{t("seat.leave")}</Button>
          )}
        </div>
      )}{" "}
      {code && (
        <Dialog title={t("seat.link.title", { player })} onClose={() => setCode(null)}>
          <div class="stack">
            <p>{t("seat.link.how")}</p>
            <Share path={`/t/${view.id}#seat=${code}`} />
          </div>
        </Dialog>
      )}
      {removing && (
        <Confirm
          title={t("seat.remove.title", { player })}
          text={t(view.status === "waiting" ? "seat.remove.opens" : "seat.remove.computer")}
          action={t("seat.remove")}
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </li>
  );
}
