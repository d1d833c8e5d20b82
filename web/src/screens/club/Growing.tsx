/** An organiser's two ways to bring people in. */

import { useState } from "preact/hooks";
import { IS_POCKET } from "../../api/edition";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Share } from "../../design/Share";
import { t } from "../../words";
import type { ClubFeed } from "./feed";
import { JoinRequest } from "./JoinRequest";
import { RosterDialog } from "./roster/RosterDialog";

export function Growing({ feed }: { feed: ClubFeed }) {
  const { id, invite, members, requests } = feed.view.value;
  const [open, setOpen] = useState<"invite" | "roster" | null>(null);
  const close = () => setOpen(null);
  return (
    <div class="club-pair">
      {!IS_POCKET && (
        <Button kind="primary" icon="link" onClick={() => setOpen("invite")}>
          {t("club.invite")}
        </Button>
      )}
      <Button icon="plus" onClick={() => setOpen("roster")}>
        {t("club.roster")}
      </Button>
      {open === "roster" && <RosterDialog feed={feed} onClose={close} />}
      {open === "invite" && (
        <Dialog title={t("club.invite")} onClose={close}>
          <div class="stack">
            {requests.map((request) => (
              <JoinRequest key={request.id} feed={feed} {...request} />
            ))}
            <p>{t("club.invite.about")}</p>
            <Share path={`/club/${id}/join#code=${invite}`} />
            <p class="soft small" role="status">
              {t("club.members.count", { count: members.length })}
            </p>
          </div>
        </Dialog>
      )}
    </div>
  );
}
