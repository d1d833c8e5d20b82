import { useState } from "preact/hooks";
import { getGameInfo } from "../../api/client";
import type { GameInfo, Rules } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Hand } from "../../design/Hand";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { artOf, loadGuide } from "../../games";
import type { Guide } from "../../games/guide";
import { t } from "../../words";
import { differences, presetsLike, savedFor } from "../lobby/houseRules";
import { lastPlans, planKey, soundPlan } from "../lobby/plan";
import { rulesLink } from "../lobby/rulesLink";
import { WithHuffing } from "../lobby/WithHuffing";
import { Chapters } from "./Chapters";
import { HouseRules } from "./HouseRules";

export function LearnPage({ game }: { game: string }) {
  const { value, error, retry } = useLoad(
    () => Promise.all([getGameInfo(game), loadGuide(game)]),
    [game],
  );
  if (!value) return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
  return (
    <Page title={t("learn.title", { game: t(`${game}.name`) })} class="learn-page">
      <Rulebook info={value[0]} guide={value[1]} />
    </Page>
  );
}

const areSame = (one: Rules, other: Rules) => differences(one, other).length === 0;

/** The rules on my new-game form, which come chosen. */
function plannedRules(info: GameInfo): Rules {
  const club = new URLSearchParams(location.search).get("club");
  return soundPlan(info, lastPlans.value[planKey(info.name, club)], "").rules;
}

/** The game's own sets of rules, my saved ones, and those that I have planned. */
function ruleSets(info: GameInfo, planned: Rules, shown: Rules) {
  const sets = (like: Rules) => [...presetsLike(info, like), ...savedFor(info)];
  if (sets(planned).some((set) => areSame(set.rules, planned))) return sets(shown);
  return [...sets(shown), { name: t("learn.planned_rules"), rules: planned }];
}

function Rulebook({ info, guide }: { info: GameInfo; guide: Guide }) {
  const planned = plannedRules(info);
  const [rules = planned, setRules] = useState<Rules>();
  const sets = ruleSets(info, planned, rules);
  const chosen = sets.findLastIndex((set) => areSame(set.rules, rules));
  const variants = guide.variants?.(rules) ?? [];
  const Art = artOf(info.name);
  return (
    <div class="stack">
      <div class="card learn-intro">
        <Art />
        <div class="stack">
          <p>{t(`${info.name}.about`)}</p>
          <div class="row">
            <LinkButton kind="primary" icon="hint" href={`/learn/${info.name}/lesson`}>
              {t("learn.take_lesson")}
            </LinkButton>
            <LinkButton href={`/learn/${info.name}/lesson/first`}>
              <Hand />
              {t("learn.first")}
            </LinkButton>
            <LinkButton
              icon="play"
              href={`/new/${info.name}${location.search}${areSame(rules, planned) ? "" : rulesLink(rules)}`}
            >
              {t("learn.play")}
            </LinkButton>
          </div>
        </div>
      </div>
      {sets.length > 1 && (
        <div class="row learn-presets">
          {sets.map((set, index) => (
            <Button key={index} aria-pressed={index === chosen} onClick={() => setRules(set.rules)}>
              {set.name}
            </Button>
          ))}
          <WithHuffing info={info} rules={rules} onChange={setRules} />
        </div>
      )}
      <Chapters game={info.name} chapters={guide.chapters(rules)} Heading="h2" />
      {variants.length > 0 && (
        <section>
          <h2>{t("learn.variants")}</h2>
          <Chapters game={info.name} chapters={variants} Heading="h3" />
        </section>
      )}
      <section class="card stack">
        <h2>{t("page.rules.title")}</h2>
        <p>{t("learn.house_rules")}</p>
        <HouseRules info={info} rules={rules} options={Object.keys(info.options)} />
      </section>
    </div>
  );
}
