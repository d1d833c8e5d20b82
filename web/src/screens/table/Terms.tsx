import type { View } from "../../api/types";
import { Button } from "../../design/Button";
import { t } from "../../words";
import { span } from "../../words/time";
import { nearestPreset, valueInWords } from "../lobby/houseRules";
import type { TableContext } from "./context";

function clockInWords({ seconds, increment, per_move }: NonNullable<View["clock"]>): string {
  const time = span(seconds);
  if (per_move) return t("seat.terms.clock.per_move", { time });
  if (!increment) return t("seat.terms.clock.whole", { time });
  return t("seat.terms.clock.increment", { time, increment: span(increment) });
}

/** What a guest agrees to by sitting down. */
export function Terms({ table }: { table: TableContext }) {
  const { view, info } = table;
  const { name, changed } = nearestPreset(info, view.rules);
  const { handicap } = view.start;
  const lines = [
    [
      t("page.rules.title"),
      changed.length ? t("page.rules.changed", { name, count: changed.length }) : name,
    ],
    ...changed.map((option) => [
      t(`${view.game}.option.${option}`),
      valueInWords(info, option, view.rules[option] ?? ""),
    ]),
    ...(handicap
      ? [
          [
            t("seat.terms.handicap", { player: table.names[handicap.seat] ?? "" }),
            `${t(`${view.game}.handicap`)}: ${handicap.size}`,
          ],
        ]
      : []),
    view.clock
      ? [t("seat.terms.clock"), clockInWords(view.clock)]
      : [t("seat.terms.timer"), view.timer ? span(view.timer) : t("page.no")],
    [t("seat.terms.hints"), t(view.hints ? "page.yes" : "page.no")],
  ];
  return (
    <div class="terms">
      <dl>
        {lines.map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Button kind="quiet" icon="book" onClick={() => table.open("rules")}>
        {t("seat.terms.read")}
      </Button>
    </div>
  );
}
