/** Where a club's invitation leads, and a link that gives one member their place. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ApiError, post, sendWithRetry } from "../../api/client";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { NameForm } from "../../design/NameForm";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { reply } from "../../device/inbox";
import { ensureMe, myName, refreshMe } from "../../device/me";
import { fromHash, navigate } from "../../device/router";
import { t } from "../../words";
import { isShutOut } from "./feed";
import { folded, useSearch } from "./names";
import "./club.css";

type Invitation = Schema<"ClubInvitation">;
type Entry = Schema<"RosterEntry">;
type Join = (name: string, member?: string) => Promise<void>;

const ASK_AGAIN_MS = 2000;

export function JoinPage({ id }: { id: string }) {
  const [path, code] = [`/api/clubs/${id}/join`, fromHash("code")];
  const { value, error, retry } = useLoad(async () => {
    // A member who opens a spent link again only wants the club.
    const mine = (await refreshMe())?.clubs.find((club) => club.id === id);
    if (mine && !(await isOthersPlace())) return navigate(`/club/${id}`, { replace: true });
    if (!code) throw new ApiError(404, { key: "page.error.no_page", params: {} });
    return preview();
  }, [code]);
  const preview = () => post<Invitation>(`${path}/preview`, { code });
  const isOthersPlace = () =>
    preview().then(
      ({ place, member }) => place !== null && place.id !== member,
      () => false,
    );
  useEffect(() => {
    addEventListener("hashchange", retry);
    return () => removeEventListener("hashchange", retry);
  }, []);

  async function join(name: string, member?: string) {
    // A name that is only asked for becomes mine once I am let in.
    await ensureMe(member ? "" : name);
    await sendWithRetry(path, { code, ...(member ? { member } : !value?.place && { name }) });
    retry();
  }

  if (!value || isShutOut(error)) {
    return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
  }
  const { name, place } = value;
  return (
    <Page tab={name} class="club narrow">
      <Empty icon="people" title={name} text={t("club.join.invited")} />
      {place ? (
        <section class="card stack">
          <h2>{t("club.join.are_you", { name: place.name })}</h2>
          <p class="soft">{t("club.join.place")}</p>
          <Button kind="primary" class="large" onClick={() => join(place.name)}>
            {t("club.join.yes")}
          </Button>
        </section>
      ) : (
        <Joining invitation={value} join={join} refresh={retry} />
      )}
    </Page>
  );
}

function Joining(props: { invitation: Invitation; join: Join; refresh: () => void }) {
  const { members, request } = props.invitation;
  const [hasAsked, setHasAsked] = useState(false);
  const [namesake, setNamesake] = useState<Entry>();
  useLayoutEffect(() => {
    if (request) setHasAsked(true);
  }, [request?.id]);

  const pick = (member: Entry) => props.join(member.name, member.id);

  async function withdraw(id: string) {
    await reply(id, "withdraw");
    setHasAsked(false);
    props.refresh();
  }

  function joinAs(name: string) {
    const same = members.find((member) => folded(member.name) === folded(name));
    setNamesake(same);
    return same ? undefined : props.join(name);
  }

  if (request) {
    const name = members.find((member) => member.id === request.member)?.name ?? "";
    return (
      <Asking
        name={name}
        number={request.id}
        refresh={props.refresh}
        onWithdraw={() => withdraw(request.id)}
      />
    );
  }
  const unclaimed = members.filter((member) => !member.has_device);
  return (
    <>
      {hasAsked && !request && (
        <p class="notice bad" role="alert">
          {t("club.join.turned_away")}
        </p>
      )}
      {unclaimed.length > 0 && (
        <section class="card stack">
          <h2>{t("club.join.pick")}</h2>
          <Names members={unclaimed} onPick={pick} />
        </section>
      )}
      <section class="card stack">
        {unclaimed.length > 0 && <h2>{t("club.join.not_listed")}</h2>}
        <NameForm
          large
          label={t("club.your_name")}
          name={myName.value}
          action={t("club.join")}
          onSubmit={joinAs}
        />
        {namesake && (
          <div class="notice stack" role="alert">
            <p>{t("club.join.namesake", { name: namesake.name })}</p>
            <Button onClick={() => pick(namesake)}>{t("club.join.yes")}</Button>
          </div>
        )}
      </section>
      <Fold icon="device" title={t("club.join.again")} summary={t("club.join.again.about")}>
        <Names members={members.filter((member) => member.has_device)} onPick={pick} />
      </Fold>
    </>
  );
}

function Names({ members, onPick }: { members: Entry[]; onPick: (member: Entry) => unknown }) {
  const { box, found } = useSearch(members);
  return (
    <>
      {box}
      <div class="name-buttons">
        {found.map((member) => (
          <Button key={member.id} onClick={() => onPick(member)}>
            {member.name}
          </Button>
        ))}
      </div>
    </>
  );
}

interface AskingProps {
  name: string;
  number: string;
  refresh: () => void;
  onWithdraw: () => unknown;
}

function Asking({ name, number, refresh, onWithdraw }: AskingProps) {
  useRefresh(refresh, ASK_AGAIN_MS);
  return (
    <section class="card stack asking" role="status">
      <h2>{t("club.join.waiting", { name })}</h2>
      <p>{t("club.join.number")}</p>
      <p class="request-number">{number}</p>
      <p class="soft small">{t("club.join.later")}</p>
      <Button kind="quiet" onClick={onWithdraw}>
        {t("club.join.not_me")}
      </Button>
    </section>
  );
}
