import { LinkButton } from "../../design/Button";
import type { Chapter } from "../../games/guide";
import { t } from "../../words";
import "./rules.css";

interface Props {
  game: string;
  chapters: Chapter[];
  /** It fits the level under the page's or the dialog's own. */
  Heading: "h2" | "h3";
}

export function Chapters({ game, chapters, Heading }: Props) {
  return (
    <div class="chapters">
      {chapters.map(({ title, paragraphs, figure, lesson }, index) => (
        <section key={index}>
          <div class="chapter-text">
            <Heading>{title}</Heading>
            {paragraphs.map((text, at) => text && <p key={at}>{text}</p>)}
            {lesson && (
              <LinkButton icon="hint" href={`/learn/${game}/lesson/${lesson}`}>
                {t("learn.try")}
              </LinkButton>
            )}
          </div>
          {figure && <figure>{figure}</figure>}
        </section>
      ))}
    </div>
  );
}
