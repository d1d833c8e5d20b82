import type { GameInfo, Rules } from "../../api/types";
import { t } from "../../words";
import { valueInWords } from "../lobby/houseRules";

interface Props {
  info: GameInfo;
  rules: Rules;
  options: string[];
}

/** How some options stand, in plain words. */
export function HouseRules({ info, rules, options }: Props) {
  return (
    <dl class="rule-list">
      {options.map((option) => (
        <div key={option}>
          <dt>{t(`${info.name}.option.${option}`)}</dt>
          <dd>{valueInWords(info, option, rules[option] ?? "")}</dd>
        </div>
      ))}
    </dl>
  );
}
