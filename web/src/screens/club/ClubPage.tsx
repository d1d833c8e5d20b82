/** A club's page: what to play now, and behind it the standings, the results and the members. */
import { useState } from "preact/hooks";
import { Icon, type IconName } from "../../design/Icon";
import { Page } from "../../design/Page";
import { navigate } from "../../device/router";
import { t } from "../../words";
import { useSummons } from "../tournament/summons";
import { Filters } from "./Figures";
import type { ClubFeed } from "./feed";
import { JoinRequest } from "./JoinRequest";
import { MemberDialog } from "./MemberDialog";
import { Members } from "./Members";
import { Play } from "./Play";
import { currentSeason, type Filter } from "./period";
import { Results } from "./Results";
import { Standings } from "./Standings";
import { myTables } from "./tables";
import { WithClub } from "./WithClub";

const TABS: [tab: "play" | "standings" | "results" | "members", icon: IconName][] = [
  ["play", "die"],
  ["standings", "trophy"],
  ["results", "list"],
  ["members", "people"],
];

function tabInAddress() {
  const asked = new URLSearchParams(location.search).get("tab");
  return TABS.find(([tab]) => tab === asked)?.[0] ?? "play";
}

export function ClubPage({ id }: { id: string }) {
  return <WithClub id={id}>{(feed) => <Tabs feed={feed} />}</WithClub>;
}

function Tabs({ feed }: { feed: ClubFeed }) {
  const club = feed.view.value;
  const [tab, setTab] = useState(tabInAddress);
  const [member, setMember] = useState<string | null>(null);
  const [filter, setFilter] = useState<Filter>({
    game: null,
    period: currentSeason(club.seasons)?.since ?? "all",
  });
  useSummons(myTables(club).find((table) => table.tournament)?.id);
  function show(next: typeof tab) {
    setTab(next);
    navigate(location.pathname + (next === "play" ? "" : `?tab=${next}`), { replace: true });
  }
  return (
    <Page title={club.name} back="/" class="club">
      <nav class="club-tabs" aria-label={t("club.tabs")}>
        {TABS.map(([name, icon]) => (
          <button key={name} type="button" aria-current={name === tab} onClick={() => show(name)}>
            <Icon name={icon} />
            {t(`club.tab.${name}`)}
          </button>
        ))}
      </nav>
      {feed.connection.value === "offline" && (
        <p class="notice bad small" role="status">
          {t("club.offline")}
        </p>
      )}
      {club.requests.map((request) => (
        <JoinRequest key={request.id} feed={feed} {...request} />
      ))}
      {(tab === "standings" || tab === "results") && (
        <Filters feed={feed} filter={filter} onChange={setFilter} />
      )}
      {tab === "play" && <Play feed={feed} />}
      {tab === "standings" && <Standings feed={feed} filter={filter} onMember={setMember} />}
      {tab === "results" && <Results feed={feed} filter={filter} />}
      {tab === "members" && <Members feed={feed} onMember={setMember} />}
      {member && (
        <MemberDialog
          feed={feed}
          filter={tab === "members" ? { game: null, period: "all" } : filter}
          id={member}
          onClose={() => setMember(null)}
        />
      )}
    </Page>
  );
}
