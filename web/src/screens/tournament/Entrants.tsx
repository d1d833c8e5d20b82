/** Who takes part. An organiser adds a latecomer here, or marks someone as having left. */
import { useState } from "preact/hooks";
import { get } from "../../api/client";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { isOrganiser, type Shown } from "./feed";
import { MemberPicker } from "./MemberPicker";
import { nameOf } from "./wording";

export function Entrants({ feed, view }: Shown) {
  const [leaving, setLeaving] = useState<number | null>(null);
  const [adding, setAdding] = useState(false);
  const manages = isOrganiser(view);
  return (
    <section class="stack">
      {manages && !view.over && (
        <Button icon="plus" onClick={() => setAdding(true)}>
          {t("tournament.add")}
        </Button>
      )}
      <ol class="card bare-list entrants">
        {view.entrants.map(({ present, has_device }, entrant) => (
          <li key={entrant}>
            <span>
              {nameOf(view, entrant)}{" "}
              {!present && <span class="badge">{t("tournament.left")}</span>}
              {present && !has_device && view.on === "screens" && (
                <span class="badge">{t("tournament.no_device")}</span>
              )}
            </span>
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
          text={t("tournament.leave.about")}
          action={t("tournament.leave")}
          onConfirm={() => feed.act({ action: "leave", entrant: leaving })}
          onClose={() => setLeaving(null)}
        />
      )}
      {adding && <Latecomer feed={feed} view={view} onClose={() => setAdding(false)} />}
    </section>
  );
}

function Latecomer({ feed, view, onClose }: Shown & { onClose: () => void }) {
  const load = () => get<Schema<"ClubView">>(`/api/clubs/${view.club}`);
  const { value: club, error, retry } = useLoad(load, [view.club]);
  const [members, setMembers] = useState<string[]>([]);
  const size = view.entrants[0]?.members.length ?? 1;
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
    <Dialog title={t("tournament.add")} onClose={onClose} footer={footer}>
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
