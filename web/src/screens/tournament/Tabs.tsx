/** Which part of a tournament is on show, and which of its rounds. */
import { useState } from "preact/hooks";
import { Segments } from "../../design/fields";
import { t } from "../../words";
import type { Listed } from "./feed";

type Tab = "rounds" | "bracket" | "standings" | "entrants";

/** Until something is chosen, they follow the tournament. */
export function useTabs(view: Listed, more: Tab[]) {
  const [chosen, choose] = useState<Tab | null>(null);
  const [earlier, setEarlier] = useState<number | null>(null);
  const tabs: Tab[] = [
    "rounds",
    ...(view.bracket ? ["bracket" as const] : []),
    "standings",
    ...more,
  ];
  const last = view.rounds.length - 1;
  const ending = view.groups !== null && view.bracket ? "bracket" : "standings";
  const usual = view.over ? ending : last < 0 ? (more[0] ?? "standings") : "rounds";
  return {
    tabs,
    tab: chosen && tabs.includes(chosen) ? chosen : usual,
    choose,
    round: Math.min(earlier ?? last, last),
    turnTo: (round: number) => setEarlier(round === last ? null : round),
    follow() {
      choose(null);
      setEarlier(null);
    },
  };
}

export function Tabs({ tabs, tab, choose }: ReturnType<typeof useTabs>) {
  return (
    <div class={tabs.length > 3 ? "tournament-tabs many" : "tournament-tabs"}>
      <Segments
        label={t("tournament.tabs")}
        value={tab}
        options={tabs.map((each) => [each, t(`tournament.tab.${each}`)])}
        onChange={choose}
      />
    </div>
  );
}
