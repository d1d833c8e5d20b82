import { getGameInfo } from "../../api/client";
import type { Rules } from "../../api/types";
import { LinkButton } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { loadGuide } from "../../games";
import { t } from "../../words";
import { nearestPreset } from "../lobby/houseRules";
import { Chapters } from "./Chapters";
import { HouseRules } from "./HouseRules";

/** A game's rules as one table plays it: first what differs from the usual, then the whole. */
export function RulesPanel({ game, rules }: { game: string; rules: Rules }) {
  const { value, error, retry } = useLoad(
    () => Promise.all([getGameInfo(game), loadGuide(game)]),
    [game],
  );
  if (error) return <Failure error={error} retry={retry} />;
  if (!value) return <Waiting />;
  const [info, guide] = value;
  const { name, changed } = nearestPreset(info, rules);
  return (
    <div class="stack">
      {changed.length > 0 && (
        <section class="notice changed-rules">
          <h3>{t("learn.changed")}</h3>
          <HouseRules info={info} rules={rules} options={changed} />
        </section>
      )}
      <Fold
        icon="list"
        title={t("learn.in_force")}
        summary={changed.length ? t("page.rules.changed", { name, count: changed.length }) : name}
      >
        <HouseRules info={info} rules={rules} options={Object.keys(info.options)} />
      </Fold>
      <Chapters game={game} chapters={guide.chapters(rules)} Heading="h3" />
      <LinkButton icon="play" href={`/learn/${game}/lesson`}>
        {t("learn.take_lesson")}
      </LinkButton>
    </div>
  );
}
