import { useState } from "preact/hooks";
import { getGameInfo } from "../../api/client";
import type { GameInfo } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { artOf, loadGuide } from "../../games";
import type { Guide } from "../../games/guide";
import { t } from "../../words";
import { presetsOf } from "../lobby/houseRules";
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

function Rulebook({ info, guide }: { info: GameInfo; guide: Guide }) {
  const [chosen, setChosen] = useState(0);
  const presets = presetsOf(info);
  const rules = presets[chosen]?.rules ?? info.defaults;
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
            <LinkButton icon="play" href={`/new/${info.name}`}>
              {t("learn.play")}
            </LinkButton>
          </div>
        </div>
      </div>
      {presets.length > 1 && (
        <div class="row learn-presets">
          {presets.map(({ name }, index) => (
            <Button key={name} aria-pressed={index === chosen} onClick={() => setChosen(index)}>
              {name}
            </Button>
          ))}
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
