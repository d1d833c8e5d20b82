import type { Schema } from "../../api/types";
import { t } from "../../words";
import { day } from "./Figures";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 130, 38, 10];
const STEP = 50;

/** A rating after each game. The games are evenly spaced, since many fall on one evening. */
export function RatingChart({ points }: { points: Schema<"RatingPoint">[] }) {
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor(Math.min(...ratings) / STEP) * STEP;
  const high = Math.max(low + STEP, Math.ceil(Math.max(...ratings) / STEP) * STEP);
  const x = (index: number) => LEFT + (index / (points.length - 1)) * (WIDTH - LEFT - MARGIN);
  const y = (rating: number) => MARGIN + ((high - rating) / (high - low)) * (HEIGHT - 2 * MARGIN);
  const [first, last] = [ratings[0] ?? 0, ratings.at(-1) ?? 0];
  return (
    <figure class="rating-chart">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t("club.rating.chart", { first: `${first}`, last: `${last}` })}
      >
        {[low, (low + high) / 2, high].map((rating) => (
          <g key={rating}>
            <line x1={LEFT} x2={WIDTH} y1={y(rating)} y2={y(rating)} />
            <text y={y(rating)}>{rating}</text>
          </g>
        ))}
        <polyline points={ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ")} />
        <circle cx={x(points.length - 1)} cy={y(last)} r="4" />
      </svg>
      <figcaption class="soft small">
        <span>{day(points[0]?.at ?? 0)}</span>
        <span>{day(points.at(-1)?.at ?? 0)}</span>
      </figcaption>
    </figure>
  );
}
