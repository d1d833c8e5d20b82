/** One member: their figures, and what an organiser, or they themselves, can change. */
import type { Schema } from "../../api/types";
import { Dialog } from "../../design/Dialog";
import { Failure, Waiting } from "../../design/States";
import { t } from "../../words";
import { type Filtered, filterInWords, useFigures } from "./Figures";
import { MemberTools } from "./MemberTools";
import { RatingChart } from "./RatingChart";
import { Rating, Sheets } from "./Standings";

export function MemberDialog(props: Filtered & { id: string; onClose: () => void }) {
  const { feed, id, onClose } = props;
  const { members, you } = feed.view.value;
  const member = members.find((each) => each.id === id);
  if (!member) return null;
  return (
    <Dialog title={member.name} onClose={onClose}>
      <div class="stack club-member">
        {(feed.isOrganiser || id === you.member) && (
          <MemberTools feed={feed} member={member} onGone={onClose} />
        )}
        <MemberRecord {...props} />
      </div>
    </Dialog>
  );
}

function MemberRecord(props: Filtered & { id: string }) {
  const { value, error, retry } = useFigures<Schema<"MemberRecord">>(props, `members/${props.id}`);
  if (!value) return error ? <Failure error={error} retry={retry} /> : <Waiting />;
  const { played, won, chart, rivals, sheets } = value;
  return (
    <>
      <p class="soft small">{filterInWords(props)}</p>
      <dl class="club-totals">
        <div>
          <dt>{t("club.played")}</dt>
          <dd>{played}</dd>
        </div>
        <div>
          <dt>{t("club.won")}</dt>
          <dd>{won}</dd>
        </div>
        <div>
          <dt>{t("club.rating")}</dt>
          <dd>
            <Rating {...value} />
          </dd>
        </div>
      </dl>
      {chart.length > 1 && <RatingChart points={chart} />}
      {rivals.length > 0 && (
        <section class="club-section">
          <h3>{t("club.rivals")}</h3>
          <table class="club-table">
            <thead>
              <tr>
                <th scope="col" class="name">
                  {t("club.rivals.against")}
                </th>
                <th scope="col">{t("club.rivals.ahead")}</th>
                <th scope="col">{t("club.rivals.level")}</th>
                <th scope="col">{t("club.rivals.behind")}</th>
              </tr>
            </thead>
            <tbody>
              {rivals.map(({ member, name, won, drawn, lost }) => (
                <tr key={member}>
                  <th scope="row" class="name">
                    {name}
                  </th>
                  <td class={won > lost ? "leading" : undefined}>{won}</td>
                  <td>{drawn}</td>
                  <td class={lost > won ? "leading" : undefined}>{lost}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {sheets.length > 0 && (
        <section class="club-section">
          <h3>{t("club.sheets")}</h3>
          <Sheets sheets={sheets} />
        </section>
      )}
    </>
  );
}
