/** Everyone at the table, and what can be done about each seat. */

import { useState } from "preact/hooks";
import { post } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import type { Seat } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Share } from "../../design/Share";
import { t } from "../../words";
import { USUAL_LEVEL } from "../lobby/plan";
import type { TableContext } from "./context";
import { FaceButton, SeatFace } from "./SeatFace";

export function seatStatus(seat: Seat): string {
  if (seat.open) return t("seat.is.open");
  if (seat.timed_out) return t("seat.is.timed_out");
  if (seat.resigned) return t("seat.is.resigned");
  if (seat.bot) return t("seat.is.level", { level: seat.bot });
  if (seat.vacant) return t("seat.is.vacant");
  if (seat.stand_in) return t("seat.is.stood_in");
  if (seat.program) return t(seat.connected ? "seat.is.program" : "seat.is.program_away");
  return t(seat.connected ? "seat.is.here" : "seat.is.away");
}

export function Players({ table }: { table: TableContext }) {
  const { seats, watchers } = table.view;
  return (
    <div>
      <ol class="bare-list players">
        {seats.map((seat, number) => (
          // A question about one person must not turn to whoever sits there next.
          <Player key={`${number} ${seat.name}`} table={table} seat={seat} number={number} />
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
  const { you, status } = view;
  const playing = status === "playing" && !seat.resigned;
  const isOthers = seat.name !== null && !seat.bot && !mine;
  const away = isOthers && !seat.connected;
  const issueLink = async () =>
    setCode((await post<{ code: string }>(`${feed.path}/seats/${number}/link`, {})).code);
  const remove = () => ask({ action: "remove", seat: number });
  const does = (action: "stand_in" | "reclaim" | "make_host") => () =>
    ask({ action, seat: number });
  const options: [offered: boolean, text: string, onClick: () => unknown][] = [
    [
      playing && !seat.stand_in && (mine || (away && you.manages && !view.clock)),
      t("seat.hand_over"),
      does("stand_in"),
    ],
    [playing && seat.stand_in && mine, t("seat.reclaim"), does("reclaim")],
    [!IS_POCKET && mine, t("seat.link.move"), issueLink],
    [!IS_POCKET && away && you.host, t("seat.link.reissue"), issueLink],
    [isOthers && you.host && !seat.vacant, t("seat.make_host"), does("make_host")],
    [isOthers && you.host && status !== "over", t("seat.remove"), () => setRemoving(true)],
    [mine && status === "waiting" && (!you.host || you.seats.length > 1), t("seat.leave"), remove],
  ];
  const offered = options.filter(([isOffered]) => isOffered);
  return (
    <li>
      <span class="token">
        <ui.Token board={view.board} seat={number} />
      </span>
      <span class="who">
        <strong>
          {!seat.open && player} {mine && <span class="badge">{t("seat.is.yours")}</span>}{" "}
          {seat.host && <span class="badge">{t("seat.is.host")}</span>}
        </strong>
        <span class="soft small">{seatStatus(seat)}</span>
      </span>
      {mine ? <FaceButton table={table} number={number} /> : <SeatFace seat={seat} />}
      {seat.open && you.manages && (
        <Button
          class="small"
          onClick={() => ask({ action: "seat_bot", seat: number, level: USUAL_LEVEL })}
        >
          {t("seat.seat_computer")}
        </Button>
      )}
      {offered.length > 0 && (
        <Button
          kind="quiet"
          icon="more"
          label={t("seat.options", { player })}
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        />
      )}
      {unfolded && (
        <div class="row">
          {offered.map(([, text, onClick]) => (
            <Button key={text} onClick={onClick}>
              {text}
            </Button>
          ))}
        </div>
      )}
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
