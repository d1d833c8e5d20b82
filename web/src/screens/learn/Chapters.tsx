import type { Chapter } from "../../games/guide";
import "./rules.css";

/** `Heading` fits the level under the page's or the dialog's own. */
export function Chapters({ chapters, Heading }: { chapters: Chapter[]; Heading: "h2" | "h3" }) {
  return (
    <div class="chapters">
      {chapters.map(({ title, paragraphs, figure }, index) => (
        <section key={index}>
          <div class="chapter-text">
            <Heading>{title}</Heading>
            {paragraphs.map((text, at) => text && <p key={at}>{text}</p>)}
          </div>
          {figure && <figure>{figure}</figure>}
        </section>
      ))}
    </div>
  );
}
