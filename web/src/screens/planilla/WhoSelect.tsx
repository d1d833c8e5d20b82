import { Select } from "../../design/fields";
import { t } from "../../words";
import type { PlanillaView } from "./api";

interface Props {
  view: PlanillaView;
  seat: number;
  onChange: (seat: number) => void;
}

/** A choice among the players who still have a turn to play. */
export function WhoSelect({ view, seat, onChange }: Props) {
  const options = view.names
    .map((name, each) => [each, name] as const)
    .filter(([each]) => view.sheets[each]?.includes(null));
  return <Select label={t("planilla.who")} value={seat} options={options} onChange={onChange} />;
}
