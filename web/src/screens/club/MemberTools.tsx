/** Renaming a member, giving them a device or the organiser's role, merging and removing. */

import { useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Fold } from "../../design/Fold";
import { Switch } from "../../design/fields";
import { NameForm } from "../../design/NameForm";
import { Share } from "../../design/Share";
import { toast, toastError } from "../../design/Toasts";
import { navigate } from "../../device/router";
import { t } from "../../words";
import type { ClubFeed, Member } from "./feed";
import { MemberSelect } from "./names";

interface Props {
  feed: ClubFeed;
  member: Member;
  /** They were removed, or merged into someone else. */
  onGone: () => void;
}

export function MemberTools({ feed, member, onGone }: Props) {
  const club = feed.view.value;
  const { id, name } = member;
  const isMe = id === club.you.member;
  const [asking, setAsking] = useState<"remove" | "merge" | "step_down" | null>(null);
  const [code, setCode] = useState<string | null>(null);
  const close = () => setAsking(null);

  async function rename(next: string) {
    await feed.act({ action: "rename_member", member: id, name: next });
    toast(t("club.saved"));
  }
  const setRole = (organiser: boolean) =>
    feed.act({ action: "set_organiser", member: id, organiser }).catch(toastError);
  async function makeLink() {
    setCode((await sendWithRetry<Schema<"LinkCode">>(`${feed.path}/members/${id}/link`, {})).code);
  }
  async function remove() {
    // Not by the feed, which has no view to show someone who has left.
    await sendWithRetry(`${feed.path}/actions`, { action: "remove", member: id });
    if (isMe) navigate("/", { replace: true });
    else onGone();
  }

  const removal = t(isMe ? "club.member.leave" : "club.member.remove");
  return (
    <Fold
      icon="edit"
      title={t("club.member.change")}
      summary={t(isMe ? "club.member.change.own" : "club.member.change.about")}
    >
      <NameForm
        label={t("club.member.name")}
        name={name}
        action={t("club.save")}
        onSubmit={rename}
      />
      {feed.isOrganiser && (
        <>
          <Switch
            label={t("club.member.organises")}
            value={member.organiser}
            onChange={(on) => (isMe && !on ? setAsking("step_down") : setRole(on))}
          />
          {!IS_POCKET && !isMe && (
            <Button icon="device" onClick={makeLink}>
              {t(member.has_device ? "club.member.link.again" : "club.member.link")}
            </Button>
          )}
          {club.members.length > 1 && (
            <Button icon="people" onClick={() => setAsking("merge")}>
              {t("club.member.merge")}
            </Button>
          )}
        </>
      )}
      <Button icon="trash" onClick={() => setAsking("remove")}>
        {removal}
      </Button>
      {code && (
        <Dialog title={t("club.member.link.title", { name })} onClose={() => setCode(null)}>
          <div class="stack">
            <p>
              {t("club.member.link.about")} {member.has_device && t("club.request.replaces")}
            </p>
            <Share path={`/club/${club.id}/join#code=${code}`} />
          </div>
        </Dialog>
      )}
      {asking === "merge" && <Merge {...{ feed, member, onGone }} onClose={close} />}
      {asking === "remove" && (
        <Confirm
          title={removal}
          text={t(isMe ? "club.member.leave.about" : "club.member.remove.about", { name })}
          action={removal}
          onConfirm={remove}
          onClose={close}
        />
      )}
      {asking === "step_down" && (
        <Confirm
          title={t("club.member.step_down")}
          text={t("club.member.step_down.about")}
          action={t("club.member.step_down")}
          onConfirm={() => setRole(false)}
          onClose={close}
        />
      )}
    </Fold>
  );
}

function Merge({ feed, member, onGone, onClose }: Props & { onClose: () => void }) {
  const { members } = feed.view.value;
  const [into, setInto] = useState<string>();
  const kept = members.find(({ id }) => id === into);
  const merge = ({ id }: Member) =>
    feed.act({ action: "merge", member: member.id, into: id }).then(onGone);
  const footer = (
    <>
      <Button onClick={onClose}>{t("page.cancel")}</Button>
      <Button kind="danger" disabled={!kept} onClick={() => kept && merge(kept)}>
        {t("club.member.merge.confirm")}
      </Button>
    </>
  );
  const question = t("club.member.merge.who", { name: member.name });
  return (
    <Dialog title={t("club.member.merge")} onClose={onClose} footer={footer}>
      <div class="stack">
        <p>{question}</p>
        <MemberSelect
          label={question}
          members={members}
          value={into}
          taken={[member.id]}
          onChange={setInto}
        />
        {kept && <p class="notice">{t("club.member.merge.about", { kept: kept.name })}</p>}
      </div>
    </Dialog>
  );
}
