/** Whether the dice hold, in plain words, and how they have fallen. */
import { IS_POCKET } from "../../../api/edition";
import type { Step } from "../../../api/types";
import { Button } from "../../../design/Button";
import { Icon } from "../../../design/Icon";
import { Die } from "../../../games/Die";
import { t, written } from "../../../words";
import type { TableContext } from "../context";
import { RecordLink, recordName } from "../RecordLink";

const FACES = [1, 2, 3, 4, 5, 6];

function finding({ feed: { witness } }: TableContext): string {
  const { alarm } = witness;
  const count = witness.verified.value.throws;
  if (alarm) return t(`seat.dice.fault.${alarm.fault}`, { number: alarm.number });
  return count ? t("seat.dice.verified", { count }) : t("seat.dice.none");
}

export function DiceButton({ table }: { table: TableContext }) {
  // With no server there is nobody else whose dice could be checked.
  if (IS_POCKET || !table.info.has_dice) return null;
  const { alarm } = table.feed.witness;
  return (
    <button
      type="button"
      class={alarm ? "dice-seal broken" : "dice-seal"}
      title={finding(table)}
      onClick={() => table.open("dice")}
    >
      <Icon name={alarm ? "alert" : "shield"} />
      {t(alarm ? "seat.dice.seal.broken" : "seat.dice.seal")}
    </button>
  );
}

export function DicePanel({ table, told }: { table: TableContext; told: number }) {
  const { feed, names, view } = table;
  const { alarm } = feed.witness;
  const { unprotected } = feed.witness.verified.value;
  const steps = feed.steps.value.slice(0, told);
  function excuse() {
    feed.witness.excuse(view.throws);
    return feed.refresh();
  }
  return (
    <div class="stack">
      <p class={alarm ? "notice bad" : "notice good"}>
        <strong>{finding(table)}</strong> {alarm && t("seat.dice.alarm.advice")}
      </p>
      {alarm?.fault === "nonce" && <Button onClick={excuse}>{t("seat.dice.excuse")}</Button>}
      {alarm?.fault === "history" && <Button onClick={excuse}>{t("seat.dice.restored")}</Button>}
      <p>{t("seat.dice.how")}</p>
      {unprotected > 0 && (
        <p class="notice small">{t("seat.dice.unprotected", { count: unprotected })}</p>
      )}
      <table class="faces">
        <caption class="soft small">{t("seat.dice.counts")}</caption>
        <thead>
          <tr>
            <td />
            {FACES.map((face) => (
              <th key={face} scope="col">
                <span aria-hidden="true">
                  <Die face={face} />
                </span>
                <span class="visually-hidden">{face}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name, seat) => (
            <Counts key={seat} name={name} counts={countFaces(steps, seat)} />
          ))}
        </tbody>
      </table>
      <p class="soft small">
        {t("seat.dice.anchor")} <code class="hash">{view.anchor}</code>
      </p>
      {view.new_seals.map(({ from_throw, anchor }) => (
        <p key={anchor} class="soft small">
          {t("seat.dice.new_seal", { number: from_throw + 1 })} <code class="hash">{anchor}</code>
        </p>
      ))}
      <RecordLink table={table} />
      <p class="soft small">
        {t("seat.dice.verify")} <code>sobretaula verify {recordName(view)}</code>
      </p>
    </div>
  );
}

function countFaces(steps: readonly Step[], seat: number): number[] {
  const dice = steps.flatMap(({ event }) =>
    event.type === "throw" && event.seat === seat ? event.dice : [],
  );
  return FACES.map((face) => dice.filter((die) => die === face).length);
}

function Counts({ name, counts }: { name: string; counts: number[] }) {
  const expected = counts.reduce((sum, count) => sum + count) / FACES.length;
  const tallest = Math.max(1, ...counts);
  return (
    <tr style={{ "--expected": expected / tallest }}>
      <th scope="row">
        {name}
        <span class="soft">{t("seat.dice.expected", { number: written(expected) })}</span>
      </th>
      {counts.map((count, face) => (
        <td key={face}>
          <span class="bar" style={{ "--count": count / tallest }} />
          {count}
        </td>
      ))}
    </tr>
  );
}
