/** A handicap for one player of a new table. */
import { Button } from "../../design/Button";
import { Segments } from "../../design/fields";
import { t } from "../../words";
import { type Plan, type Planned, roundTheTable, withHandicap } from "./plan";

interface Props {
  info: Planned;
  plan: Plan;
  names: string[];
  onChange: (plan: Plan) => void;
}

export function HeadStart({ info, plan, names, onChange }: Props) {
  if (plan.chairs.length < 2 || info.handicaps.length === 0) return null;
  const helped = plan.chairs.findIndex((chair) => chair.handicap);
  const size = plan.chairs[helped]?.handicap;
  const toggle = (chair: number) =>
    withHandicap(plan, chair, chair === helped ? undefined : (size ?? info.handicaps[0]));
  return (
    <section class="card stack head-start">
      <fieldset class="row">
        <legend>{t("new_game.handicap.for")}</legend>
        {roundTheTable(info, plan).map((chair) => (
          <Button
            key={chair}
            class="rule-set"
            aria-pressed={chair === helped}
            onClick={() => onChange(toggle(chair))}
          >
            <bdi class="clipped">{names[chair]}</bdi>
          </Button>
        ))}
      </fieldset>
      {size && (
        <>
          <Segments
            label={t(`${info.name}.handicap`)}
            value={size}
            options={info.handicaps.map((each) => [each, `${each}`])}
            onChange={(each) => onChange(withHandicap(plan, helped, each))}
          />
          <p class="soft small">{t("new_game.handicap.unrated")}</p>
        </>
      )}
    </section>
  );
}
