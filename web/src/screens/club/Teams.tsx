/** The club's lasting teams, which an organiser makes, names and breaks up. */
import { useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { t } from "../../words";
import { MemberPicker } from "../tournament/MemberPicker";
import { TeamNameDialog } from "../tournament/TeamNameDialog";
import type { Club, ClubFeed } from "./feed";
import "../tournament/tournament.css";

const LARGEST_TEAM = 8;

export function Teams({ feed }: { feed: ClubFeed }) {
  const club = feed.view.value;
  const [picked, setPicked] = useState<string[] | null>(null);
  const [naming, setNaming] = useState<Club["teams"][number] | null>(null);
  if (club.teams.length === 0 && !feed.isOrganiser) return null;
  const names = new Map(club.members.map(({ id, name }) => [id, name]));
  const inWords = (members: readonly string[]) => members.map((id) => names.get(id)).join(" + ");
  const next = picked && (
    <Button
      kind="primary"
      disabled={picked.length < 2}
      onClick={() => {
        setNaming({ members: picked, name: null });
        setPicked(null);
      }}
    >
      {t("club.teams.name")}
    </Button>
  );
  return (
    <section class="club-section">
      <h2>{t("club.teams")}</h2>
      <ul class="card bare-list entrants" hidden={club.teams.length === 0}>
        {club.teams.map((team) => {
          const { members } = team;
          const name = team.name ?? inWords(members);
          return (
            <li key={`${members}`}>
              <span>
                {name}
                {team.name && <small class="soft">{inWords(members)}</small>}
              </span>
              {feed.isOrganiser && (
                <>
                  <Button
                    kind="quiet"
                    icon="edit"
                    label={t("tournament.team_name.of", { names: inWords(members) })}
                    onClick={() => setNaming(team)}
                  />
                  <Button
                    kind="quiet"
                    icon="trash"
                    label={t("club.teams.remove", { name })}
                    onClick={() => feed.act({ action: "remove_team", members })}
                  />
                </>
              )}
            </li>
          );
        })}
      </ul>
      {feed.isOrganiser && (
        <Button icon="people" onClick={() => setPicked([])}>
          {t("club.teams.new")}
        </Button>
      )}
      {picked && (
        <Dialog title={t("club.teams.new")} onClose={() => setPicked(null)} footer={next}>
          <div class="stack">
            <MemberPicker
              club={club.id}
              members={club.members}
              chosen={picked}
              onChange={(chosen) => setPicked(chosen.slice(-LARGEST_TEAM))}
              onNewMember={() => feed.refresh()}
            />
          </div>
        </Dialog>
      )}
      {naming && (
        <TeamNameDialog
          members={inWords(naming.members)}
          name={naming.name ?? null}
          onSave={(name) => feed.act({ action: "set_team", members: naming.members, name })}
          onClose={() => setNaming(null)}
        />
      )}
    </section>
  );
}
