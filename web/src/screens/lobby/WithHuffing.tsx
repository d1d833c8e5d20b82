/** Huffing goes with any of a game's presets, so it is a toggle beside them. */
import type { GameInfo, Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { t } from "../../words";
import { hasHuffing, withHuffing } from "./houseRules";

interface Props {
  info: GameInfo;
  rules: Rules;
  class?: string;
  onChange: (rules: Rules) => void;
}

export function WithHuffing({ info, rules, onChange, ...button }: Props) {
  if (!info.options.capture) return null;
  const on = hasHuffing(rules);
  return (
    <Button {...button} aria-pressed={on} onClick={() => onChange(withHuffing(rules, !on))}>
      <Icon name={on ? "check" : "plus"} />
      {t("page.rules.with_huffing")}
    </Button>
  );
}
