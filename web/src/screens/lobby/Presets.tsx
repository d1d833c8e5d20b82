/** The few ways to play that come before any list of options. Those that are not the usual game go together. */
import type { Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { t } from "../../words";
import { differences, hasPreset } from "./houseRules";
import { useLength } from "./length";
import { type Plan, type Planned, withPresetToggled } from "./plan";

interface Props {
  info: Planned;
  plan: Plan;
  onChange: (plan: Plan) => void;
}

export function Presets(props: Props) {
  const { info, plan } = props;
  const first = info.planning?.shortcut(plan.chairs.length);
  const presets = Object.entries(info.presets).sort(([a], [b]) => +(b === first) - +(a === first));
  const chosen = presets.filter(([, rules]) => hasPreset(info, plan.rules, rules));
  const isUsual = ([, rules]: [string, Rules]) => differences(rules, info.defaults).length === 0;
  const [another] = presets.find((each) => !isUsual(each) && !chosen.includes(each)) ?? [];
  const about = chosen.map(([name]) => t(`${info.name}.preset.${name}.about`));
  if (another && chosen.length > 0 && !chosen.some(isUsual))
    about.push(t("new_game.combine", { preset: t(`${info.name}.preset.${another}`) }));
  return (
    <fieldset class="presets">
      <legend class="visually-hidden">{t("new_game.style")}</legend>
      <div>
        {presets.map(([name, rules]) => (
          <Preset key={name} {...props} name={name} rules={rules} />
        ))}
      </div>
      {about.length > 0 && <p class="soft small">{about.join(" ")}</p>}
    </fieldset>
  );
}

function Preset(props: Props & { name: string; rules: Rules }) {
  const { info, plan, name, rules, onChange } = props;
  const chosen = hasPreset(info, plan.rules, rules);
  const planned = withPresetToggled(info, plan, name);
  return (
    <Button aria-pressed={chosen} onClick={() => onChange(planned)}>
      <strong>{t(`${info.name}.preset.${name}`)}</strong>
      <small>{useLength(info, chosen ? plan : planned)}</small>
    </Button>
  );
}

/** How long the chosen game will last. A large table is offered the short one here too. */
export function Length({ info, plan, onChange }: Props) {
  const length = useLength(info, plan);
  const name = info.planning?.shortcut(plan.chairs.length) ?? "";
  const short = info.presets[name];
  return (
    <p class="length">
      <span role="status">{length}</span>
      {short && !hasPreset(info, plan.rules, short) && (
        <Button class="small" onClick={() => onChange(withPresetToggled(info, plan, name))}>
          {t("new_game.shorter")}
        </Button>
      )}
    </p>
  );
}
