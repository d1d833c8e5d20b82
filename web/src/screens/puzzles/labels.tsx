/** What both puzzle screens say of a puzzle or a collection. */
import { t } from "../../words";

const GRADES = [1, 2, 3, 4, 5];

export function Stars({ grade }: { grade: number }) {
  return (
    <span class="stars" role="img" aria-label={t("puzzles.grade", { grade, most: GRADES.length })}>
      {GRADES.map((star) => (
        <svg key={star} class={star <= grade ? "lit" : ""} viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z" />
        </svg>
      ))}
    </span>
  );
}

export function rulesName({ game, preset }: { game: string; preset: string | null }): string {
  const name = t(`${game}.name`);
  if (!preset) return name;
  return t("puzzles.with_preset", { game: name, preset: t(`${game}.preset.${preset}`) });
}
