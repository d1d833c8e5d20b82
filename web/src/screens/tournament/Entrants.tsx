/** Who takes part. An organiser adds a latecomer here, or marks someone as having left. */
import { useState } from "preact/hooks";
import { get } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { isOrganiser, type Shown } from "./feed";
import { SignUpDialog } from "./Links";
import { MemberPicker } from "./MemberPicker";
import type { Printed } from "./Paper";
import { SignUps } from "./SignUps";
import { TeamNameDialog } from "./TeamNameDialog";
import { groupName, membersOf, nameOf } from "./wording";

export function Entrants({ feed, view, print }: Shown & { print: (what: Printed) => void }) {
  const [leaving, setLeaving] = useState<number | null>(null);
  const [adding, setAdding] = useState(false);
  const [inviting, setInviting] = useState(false);
  const [naming, setNaming] = useState<number | null>(null);
  const manages = isOrganiser(view);
  const hasBegun = view.rounds.length > 0;
  return (
    <section class="stack">
      {!IS_POCKET && manages && !hasBegun && (
        <Button
          kind={view.entrants.length < 2 ? "primary" : "plain"}
          icon="link"
          onClick={() => setInviting(true)}
        >
          {t("tournament.sign_up.link")}
        </Button>
      )}
      {manages && !view.over && (
        <Button icon="plus" onClick={() => setAdding(true)}>
          {t(hasBegun ? "tournament.add" : "tournament.add.early")}
        </Button>
      )}
      <SignUps feed={feed} view={view} />
      {view.sign_up && !hasBegun && (
        <h2>
          {t("tournament.entered", {
            number: view.entrants.filter(({ present }) => present).length,
            limit: view.sign_up,
          })}
        </h2>
      )}
      <ol class="card bare-list entrants" hidden={view.entrants.length === 0}>
        {view.entrants.map(({ present, has_device, name, group }, entrant) => (
          <li key={entrant}>
            <span>
              {nameOf(view, entrant)}{" "}
              {!present && <span class="badge">{t("tournament.left")}</span>}
              {present && !has_device && view.on === "screens" && (
                <span class="badge">{t("tournament.no_device")}</span>
              )}
              <small class="soft">
                {[name && membersOf(view, entrant), group && groupName(view, group)]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </span>
            {manages && view.team_size > 1 && (
              <Button
                kind="quiet"
                icon="edit"
                label={t("tournament.team_name.of", { names: membersOf(view, entrant) })}
                onClick={() => setNaming(entrant)}
              />
            )}
            {manages && present && !view.over && (
              <Button onClick={() => setLeaving(entrant)}>{t("tournament.leave")}</Button>
            )}
            {manages && !present && (
              <Button onClick={() => feed.act({ action: "come_back", entrant })}>
                {t("tournament.come_back")}
              </Button>
            )}
          </li>
        ))}
      </ol>
      {leaving !== null && (
        <Confirm
          title={nameOf(view, leaving)}
          text={t(isLeague(view) ? "tournament.leave.league" : "tournament.leave.about")}
          action={t("tournament.leave")}
          onConfirm={() => feed.act({ action: "leave", entrant: leaving })}
          onClose={() => setLeaving(null)}
        />
      )}
      {naming !== null && (
        <TeamNameDialog
          members={membersOf(view, naming)}
          name={view.entrants[naming]?.name ?? null}
          onSave={(name) => feed.act({ action: "name_team", entrant: naming, name })}
          onClose={() => setNaming(null)}
        />
      )}
      {inviting && (
        <SignUpDialog
          feed={feed}
          view={view}
          print={(what) => {
            setInviting(false);
            print(what);
          }}
          onClose={() => setInviting(false)}
        />
      )}
      {adding && <Latecomer feed={feed} view={view} onClose={() => setAdding(false)} />}
    </section>
  );
}

const isLeague = ({ system, table_size, bracket }: Shown["view"]) =>
  (system === "league" || system === "groups") && table_size === 2 && !bracket;

function Latecomer({ feed, view, onClose }: Shown & { onClose: () => void }) {
  const load = () => get<Schema<"ClubView">>(`/api/clubs/${view.club}`);
  const { value: club, error, retry } = useLoad(load, [view.club]);
  const [members, setMembers] = useState<string[]>([]);
  const size = view.team_size;
  const entered = new Set(view.entrants.flatMap((entrant) => entrant.members));
  const footer = (
    <Button
      kind="primary"
      disabled={members.length !== size}
      onClick={() => feed.act({ action: "enter", members }).then(onClose)}
    >
      {t("tournament.add.confirm")}
    </Button>
  );
  return (
    <Dialog
      title={t(view.rounds.length ? "tournament.add" : "tournament.add.early")}
      onClose={onClose}
      footer={footer}
    >
      <div class="stack">
        <p class="soft small">{t("tournament.add.about", { count: size })}</p>
        {club ? (
          <MemberPicker
            club={club.id}
            members={club.members.filter((member) => !entered.has(member.id))}
            chosen={members}
            onChange={(chosen) => setMembers(chosen.slice(-size))}
            onNewMember={retry}
          />
        ) : error ? (
          <Failure error={error} retry={retry} />
        ) : (
          <Waiting />
        )}
      </div>
    </Dialog>
  );
}
