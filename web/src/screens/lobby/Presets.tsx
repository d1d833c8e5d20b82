/** The few ways to play that come before any list of options. */
import type { Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { t } from "../../words";
import { differences } from "./houseRules";
import { useLength } from "./length";
import { type Plan, type Planned, withRules } from "./plan";

interface Props {
  info: Planned;
  plan: Plan;
  onChange: (plan: Plan) => void;
}

export function Presets(props: Props) {
  const { info, plan } = props;
  const first = info.planning?.shortcut(plan.chairs.length);
  const presets = Object.entries(info.presets).sort(([a], [b]) => +(b === first) - +(a === first));
  const [chosen] = presets.find(([, rules]) => differences(plan.rules, rules).length === 0) ?? [];
  return (
    <fieldset class="presets">
      <legend class="visually-hidden">{t("new_game.style")}</legend>
      <div>
        {presets.map(([name, rules]) => (
          <Preset key={name} {...props} name={name} rules={rules} chosen={name === chosen} />
        ))}
      </div>
      {chosen && <p class="soft small">{t(`${info.name}.preset.${chosen}.about`)}</p>}
    </fieldset>
  );
}

function Preset(props: Props & { name: string; rules: Rules; chosen: boolean }) {
  const { info, plan, name, rules, chosen, onChange } = props;
  const planned = withRules(info, plan, rules);
  return (
    <Button aria-pressed={chosen} onClick={() => onChange(planned)}>
      <strong>{t(`${info.name}.preset.${name}`)}</strong>
      <small>{useLength(info, planned)}</small>
    </Button>
  );
}

/** How long the chosen game will last. A large table is offered the short one here too. */
export function Length({ info, plan, onChange }: Props) {
  const length = useLength(info, plan);
  const short = info.presets[info.planning?.shortcut(plan.chairs.length) ?? ""] ?? info.defaults;
  // Only what makes that preset short is taken from it, so teams stay teams.
  const changes = differences(short, info.defaults).map((option) => [option, short[option]]);
  const rules = { ...plan.rules, ...Object.fromEntries(changes) };
  return (
    <p class="length">
      <span role="status">{length}</span>
      {differences(rules, plan.rules).length > 0 && (
        <Button class="small" onClick={() => onChange(withRules(info, plan, rules))}>
          {t("new_game.shorter")}
        </Button>
      )}
    </p>
  );
}
