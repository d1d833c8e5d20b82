/** Who has won most, who plays best, and the best sheets. */
import { useState } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Empty, Failure, Waiting } from "../../design/States";
import { t } from "../../words";
import { day, type Filtered, filterInWords, useFigures } from "./Figures";
import { Luck } from "./Luck";
import { type Column, chosenOrder, type Row, ranked, usualOrder } from "./ranking";

const COLUMNS: Column[] = ["played", "won", "rating"];
const FEW_SHEETS = 5;

export function Standings(props: Filtered & { onMember: (id: string) => void }) {
  const { value, error, retry } = useFigures<Schema<"ClubStandings">>(props, "standings");
  const sheets = useFigures<Schema<"BestSheets">>(props, "sheets").value?.sheets ?? [];
  if (error) return <Failure error={error} retry={retry} />;
  if (!value) return <Waiting />;
  if (value.rows.length === 0) {
    return <Empty icon="trophy" title={t("club.no_results")} text={t("club.no_results.about")} />;
  }
  const order = chosenOrder.value ?? usualOrder(props.filter.period);
  const me = props.feed.view.value.you.member;
  return (
    <>
      <section class="club-section">
        <h2>{filterInWords(props)}</h2>
        <div class="card club-sheet">
          <table class="club-table" aria-label={t("club.tab.standings")}>
            <thead>
              <tr>
                <td />
                <th scope="col" class="name">
                  {t("club.member.name")}
                </th>
                {COLUMNS.map((column) => (
                  <th key={column} scope="col" aria-sort={column === order ? "descending" : "none"}>
                    <button
                      type="button"
                      onClick={() => {
                        chosenOrder.value = column;
                      }}
                    >
                      {t(`club.${column}`)}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {ranked(value.rows, order).map((row) => (
                <tr key={row.member} class={row.member === me ? "mine" : undefined}>
                  <td class="place">{row.place}</td>
                  <th scope="row" class="name">
                    <button type="button" onClick={() => props.onMember(row.member)}>
                      {row.name}
                    </button>
                  </th>
                  {COLUMNS.map((column) => (
                    <td key={column} class={column === order ? "leading" : undefined}>
                      {column === "rating" ? <Rating {...row} /> : row[column]}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <p class="soft small">
          {t("club.rating.about")}{" "}
          {value.rows.some((row) => row.provisional) && t("club.rating.provisional")}{" "}
          {value.rating_in_progress && t("club.rating.in_progress")}
        </p>
      </section>
      <Luck {...props} />
      {sheets.length > 0 && (
        <section class="club-section">
          <h2>{t("club.sheets")}</h2>
          <div class="card club-sheet">
            <Sheets sheets={sheets} named />
          </div>
        </section>
      )}
    </>
  );
}

export function Rating({ rating, provisional }: Pick<Row, "rating" | "provisional">) {
  return <>{provisional ? `${rating}?` : rating}</>;
}

export function Sheets({ sheets, named }: { sheets: Schema<"BestSheet">[]; named?: boolean }) {
  const [all, setAll] = useState(false);
  return (
    <>
      <table class="club-table" aria-label={t("club.sheets")}>
        <tbody>
          {sheets.slice(0, all ? undefined : FEW_SHEETS).map((sheet, index) => (
            <tr key={index}>
              <td class="place">{sheets.findIndex(({ score }) => score === sheet.score) + 1}</td>
              <th scope="row" class="name">
                {named ? sheet.name : day(sheet.at)}
                {named && <small>{day(sheet.at)}</small>}
              </th>
              <td class="leading">{sheet.score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {!all && sheets.length > FEW_SHEETS && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("club.more", { count: sheets.length - FEW_SHEETS })}
        </Button>
      )}
    </>
  );
}
