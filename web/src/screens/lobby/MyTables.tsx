/** The games that I have under way. */
import { useState } from "preact/hooks";
import type { Summary } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Failure } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { isPlaceholder, me, refreshMe } from "../../device/me";
import { artOf } from "../../games";
import { seatNames, t, written } from "../../words";
import { ago } from "../../words/time";

const REFRESH_MS = 15_000;
const FEW = 3;

/** `loading` until the list has been read afresh, so that the screen does not jump. */
export function useMyTables() {
  const { value, error, retry } = useLoad(refreshMe, []);
  useRefresh(retry, REFRESH_MS);
  return { error, retry, loading: value === undefined && !error };
}

export function MyTables({ error, retry }: ReturnType<typeof useMyTables>) {
  const [all, setAll] = useState(false);
  if (!me.value) return error ? <Failure error={error} retry={retry} /> : null;
  const tables = me.value.tables
    .filter(({ status, you }) => status !== "over" && (you.host || you.seats.length > 0))
    .sort((a, b) => +b.waiting_for_you - +a.waiting_for_you);
  if (tables.length === 0) return null;
  return (
    <section class="my-tables" aria-labelledby="my-tables">
      <h2 id="my-tables">{t("lobby.my_tables")}</h2>
      <ul class="bare-list">
        {tables.slice(0, all ? undefined : FEW).map((table) => (
          <Line key={table.id} table={table} />
        ))}
      </ul>
      {!all && tables.length > FEW && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("lobby.more_tables", { count: tables.length - FEW })}
        </Button>
      )}
    </section>
  );
}

function Line({ table }: { table: Summary }) {
  const Art = artOf(table.game);
  const names = seatNames(table.seats).map((name, seat) =>
    seat === table.you.me && isPlaceholder(name) ? t("lobby.you") : name,
  );
  const isMyTurn = table.status === "playing" && table.you.seats.includes(table.turn);
  const standing =
    table.status === "waiting"
      ? t("lobby.seats_open", { count: table.seats.filter((seat) => seat.open).length })
      : t("page.turn_of", { player: names[table.turn] ?? "" });
  return (
    <li>
      <a class="card my-table" href={`/t/${table.id}`}>
        <span class="game-art">
          <Art />
        </span>
        <span class="my-table-words">
          <span class="row">
            <strong>{t(`${table.game}.name`)}</strong>
            {table.waiting_for_you && (
              <span class="badge">{t(isMyTurn ? "page.your_turn" : "lobby.answer_due")}</span>
            )}
          </span>
          <span class="clipped small">
            {written(names.filter((_, n) => !table.seats[n]?.open))}
          </span>
          <span class="clipped soft small">
            {!table.waiting_for_you && `${standing} · `}
            {ago(table.updated)}
          </span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}
