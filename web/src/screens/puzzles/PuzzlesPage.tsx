/** The puzzle of the day, my own mistakes, the collections, and which computer to play next. */
import type { ComponentChildren } from "preact";
import { get } from "../../api/client";
import type { Schema } from "../../api/types";
import { LinkButton } from "../../design/Button";
import { ComputerFace } from "../../design/ComputerFace";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { artOf } from "../../games";
import { computerWithLevel, loadWords, t } from "../../words";
import { rulesName, Stars } from "./labels";
import "./puzzles.css";

type Overview = Schema<"PuzzlesView">;

async function loadOverview(): Promise<Overview> {
  const overview = await get<Overview>("/api/puzzles");
  await loadWords(...overview.collections.map(({ game }) => game));
  return overview;
}

export function PuzzlesPage() {
  const { value, error, retry } = useLoad(loadOverview, []);
  return (
    <Page title={t("puzzles.title")} back="/" class="puzzles">
      {value ? (
        <div class="stack">
          <Daily {...value.daily} />
          <Mistakes {...value.mistakes} />
          <Collections {...value} />
          {value.levels.length > 0 && <Levels {...value} />}
        </div>
      ) : error ? (
        <Failure error={error} retry={retry} />
      ) : (
        <Waiting />
      )}
    </Page>
  );
}

function Daily({ id, game, grade, solved }: Overview["daily"]) {
  return (
    <section class={`card daily-puzzle ${solved ? "solved" : ""}`}>
      <Art game={game} />
      <div>
        <h2>{t("puzzles.daily")}</h2>
        <p class="row">
          <strong>{t(`${game}.name`)}</strong>
          {grade && <Stars grade={grade} />}
        </p>
        <p class="soft small">{t(solved ? "puzzles.daily.solved" : "puzzles.daily.about")}</p>
        <LinkButton
          kind={solved ? "plain" : "primary"}
          icon={solved ? "check" : "play"}
          href={`/puzzles/${id}`}
        >
          {t(solved ? "puzzles.look_again" : "puzzles.solve")}
        </LinkButton>
      </div>
    </section>
  );
}

function Mistakes({ due, mended, next }: Overview["mistakes"]) {
  return (
    <Entry
      href={next ? `/puzzles/${next}` : "/history"}
      picture={
        <span class="puzzle-art">
          <Icon name="redo" />
        </span>
      }
      title={t("puzzles.mistakes")}
    >
      <span class="soft small">
        {mended > 0 && `${t("puzzles.mistakes.mended", { count: mended })} `}
        {due > 0 ? t("puzzles.mistakes.due", { count: due }) : t("puzzles.mistakes.none")}
      </span>
    </Entry>
  );
}

function Collections({ collections }: Overview) {
  return (
    <section class="puzzle-entries">
      <h2>{t("puzzles.collections")}</h2>
      {collections.map(({ next, grade, solved, total, ...rules }) => (
        <Entry
          key={next}
          href={`/puzzles/${next}`}
          picture={<Art game={rules.game} />}
          title={rulesName(rules)}
        >
          <Stars grade={grade} />
          <span class="soft small">{t("puzzles.count", { solved, total })}</span>
        </Entry>
      ))}
    </section>
  );
}

function Levels({ levels }: Overview) {
  return (
    <section class="puzzle-entries">
      <h2>{t("puzzles.levels")}</h2>
      {levels.map(({ game, level, why }) => (
        <Entry
          key={game}
          href={`/new/${game}#level=${level}`}
          picture={
            <span class="puzzle-art face">
              <ComputerFace level={level} />
            </span>
          }
          title={t("puzzles.levels.play", {
            game: t(`${game}.name`),
            computer: computerWithLevel(level),
          })}
        >
          <span class="soft small">{t(`puzzles.why.${why}`)}</span>
        </Entry>
      ))}
    </section>
  );
}

interface EntryProps {
  href: string;
  picture: ComponentChildren;
  title: string;
  children: ComponentChildren;
}

function Entry({ href, picture, title, children }: EntryProps) {
  return (
    <a class="card puzzle-entry" href={href}>
      {picture}
      <span class="puzzle-entry-words">
        <strong>{title}</strong>
        {children}
      </span>
      <Icon name="next" />
    </a>
  );
}

function Art({ game }: { game: string }) {
  const Picture = artOf(game);
  return (
    <span class="puzzle-art">
      <Picture />
    </span>
  );
}
