import { useState } from "preact/hooks";
import type { GameInfo, OptionValue, Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { Field, Segments, Select, Switch } from "../../design/fields";
import { toast } from "../../design/Toasts";
import { t } from "../../words";
import {
  differences,
  forgetRules,
  nearestPreset,
  presetsOf,
  savedRules,
  saveRules,
  soundRules,
  valueInWords,
} from "./houseRules";
import "./rules.css";

const LONGEST_NAME = 30;
const LONGEST_SEGMENT = 18;

interface Props {
  info: GameInfo;
  rules: Rules;
  onChange: (rules: Rules) => void;
}

/** The house rules of one game, folded away until someone wants them. */
export function RulesEditor({ info, rules: given, onChange }: Props) {
  const rules = soundRules(info, given);
  const saved = savedRules.value
    .filter((entry) => entry.game === info.name)
    .map((entry) => ({ ...entry, rules: soundRules(info, entry.rules) }));
  const inForce = (set: { rules: Rules }) => differences(rules, set.rules).length === 0;
  const mine = saved.find(inForce);
  const { name, changed } = nearestPreset(info, rules);
  const count = changed.length;
  const summary = mine?.name ?? (count ? t("page.rules.changed", { name, count }) : name);
  return (
    <Fold icon="book" title={t("page.rules.title")} summary={summary}>
      <div class="row">
        {[...presetsOf(info), ...saved].map((set, index) => (
          <Button
            key={index}
            class="rule-set"
            aria-pressed={inForce(set)}
            onClick={() => onChange(set.rules)}
          >
            {set.name}
          </Button>
        ))}
      </div>
      {Object.entries(rules).map(([option, value]) => (
        <Option
          key={option}
          info={info}
          option={option}
          value={value}
          onChange={(next) => onChange({ ...rules, [option]: next })}
        />
      ))}
      {mine ? (
        <Button icon="trash" onClick={() => forgetRules(mine)}>
          {t("page.rules.forget")}
        </Button>
      ) : (
        count > 0 && <Save game={info.name} rules={rules} />
      )}
    </Fold>
  );
}

interface OptionProps {
  info: GameInfo;
  option: string;
  value: OptionValue;
  onChange: (value: OptionValue) => void;
}

function Option({ info, option, value, onChange }: OptionProps) {
  const label = t(`${info.name}.option.${option}`);
  const allowed = info.options[option] ?? [];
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
  const options = allowed.map((each) => [each, valueInWords(info, option, each)] as const);
  const wordy = options.some(([, text]) => text.length > LONGEST_SEGMENT);
  return (
    <div class={wordy ? "wordy" : undefined}>
      <Segments label={label} value={value} options={options} onChange={onChange} />
    </div>
  );
}

function Save({ game, rules }: { game: string; rules: Rules }) {
  const [name, setName] = useState("");
  function save() {
    if (!name.trim()) return;
    saveRules({ game, name: name.trim(), rules });
    toast(t("page.rules.saved"));
  }
  // Not a form of its own: it may stand inside one.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    save();
  }
  return (
    <div class="save-rules">
      <Field label={t("page.rules.save_as")}>
        <input
          value={name}
          maxLength={LONGEST_NAME}
          placeholder={t("page.rules.name_example")}
          onInput={(event) => setName(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </Field>
      <Button disabled={!name.trim()} onClick={save}>
        {t("page.rules.save")}
      </Button>
    </div>
  );
}
