import type { GameInfo, OptionValue, Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { Segments, Select, Switch } from "../../design/fields";
import { t } from "../../words";
import {
  differences,
  nearestPreset,
  presetsLike,
  savedFor,
  soundRules,
  valueInWords,
} from "./houseRules";
import type { Planned } from "./plan";
import { Forget, Save } from "./SaveRules";
import { WithHuffing } from "./WithHuffing";
import "./rules.css";

const LONGEST_SEGMENT = 18;

interface Props {
  info: Planned;
  rules: Rules;
  /** How many will play, where that bears on the rules. */
  players?: number;
  /** In place of "House rules". */
  title?: string;
  onChange: (rules: Rules) => void;
}

/** The house rules of one game, folded away until someone wants them. */
export function RulesEditor(props: Props) {
  const { info, rules: given, players = info.seats.min, onChange } = props;
  const { planning } = info;
  const rules = soundRules(info, given);
  const played = (set: Rules, count = players) => planning?.fit(set, count) ?? set;
  const fewest = planning?.players(rules, info.seats.min) ?? info.seats.min;
  const saved = savedFor(info);
  const inForce = (set: { rules: Rules }) =>
    differences(played(rules), played(set.rules)).length === 0;
  const mine = saved.find(inForce);
  const { name, changed } = nearestPreset(info, rules);
  const count = changed.length;
  const summary = mine?.name ?? (count ? t("page.rules.changed", { name, count }) : name);
  // A game with `planning` has its presets on the screen already.
  const sets = planning ? saved : [...presetsLike(info, rules), ...saved];
  return (
    <Fold icon="book" title={props.title ?? t("page.rules.title")} summary={summary}>
      {sets.length > 0 && (
        <div class="row">
          {sets.map((set, index) => (
            <Button
              key={index}
              class="rule-set"
              aria-pressed={inForce(set)}
              onClick={() => onChange(set.rules)}
            >
              {set.name}
            </Button>
          ))}
          <WithHuffing class="rule-set" info={info} rules={rules} onChange={onChange} />
        </div>
      )}
      <Forget entry={mine} />
      {Object.entries(played(rules)).map(([option, value]) => (
        <Option
          key={option}
          info={info}
          option={option}
          value={value}
          isOffered={(each) => planning?.offers(option, each, rules, players) ?? true}
          onChange={(next) => onChange({ ...rules, [option]: next })}
        />
      ))}
      {mine && <p class="soft saved-as">{t("new_game.rules.saved_as", { name: mine.name })}</p>}
      {!mine && count > 0 && (
        <Save game={info.name} rules={played(rules, fewest)} players={fewest} />
      )}
    </Fold>
  );
}

interface OptionProps {
  info: GameInfo;
  option: string;
  value: OptionValue;
  isOffered: (value: OptionValue) => boolean;
  onChange: (value: OptionValue) => void;
}

function Option({ info, option, value, isOffered, onChange }: OptionProps) {
  const label = t(`${info.name}.option.${option}`);
  const allowed = info.options[option] ?? [];
  if (!isOffered(value)) return null;
  if (typeof value === "boolean") return <Switch label={label} value={value} onChange={onChange} />;
  if (!Array.isArray(allowed)) {
    const numbers = Array.from(
      { length: allowed.max - allowed.min + 1 },
      (_, n) => allowed.min + n,
    );
    return (
      <Select
        label={label}
        value={value}
        options={numbers.map((n) => [n, `${n}`])}
        onChange={onChange}
      />
    );
  }
  const options = allowed
    .filter(isOffered)
    .map((each) => [each, valueInWords(info, option, each)] as const);
  if (options.length < 2) return null;
  const wordy = options.some(([, text]) => text.length > LONGEST_SEGMENT);
  return (
    <div class={wordy ? "wordy" : undefined}>
      <Segments label={label} value={value} options={options} onChange={onChange} />
    </div>
  );
}
