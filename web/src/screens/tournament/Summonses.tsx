/** On every screen: the call to my table in a tournament, and what has happened to my game. */
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Schema } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { inbox } from "../../device/inbox";
import { notify } from "../../device/notify";
import { path } from "../../device/router";
import { sound } from "../../device/sound";
import { stored } from "../../device/stored";
import { t } from "../../words";
import "./summonses.css";

type Summons = Schema<"Summons">;

const REMEMBERED = 40;

const answered = stored<unknown[]>("summonses-seen", (found) =>
  Array.isArray(found) ? found : [],
);

export function Summonses() {
  return (
    <div class="summonses">
      {inbox.value?.summonses.map((each) => (
        <Banner key={each.tournament} {...each} />
      ))}
    </div>
  );
}

/** A call is answered by arriving. A notice stays until it is put away, wherever one is taken. */
function Banner({ tournament, name, to, notice }: Summons) {
  const address = to?.table ? `/t/${to.table}` : `/tournament/${tournament}`;
  const call = to && `${tournament} game ${to.game} ${to.table}`;
  const news = notice && `${tournament} notice ${notice.number}`;
  const isNew = (key: string | null) => key !== null && !answered.value.includes(key);
  const putAway = (...keys: (string | null)[]) =>
    answered.update((old) => [...old, ...keys.filter(isNew)].slice(-REMEMBERED));
  const isThere = path.value === address;
  const [calls, tells] = [isNew(call) && !isThere, isNew(news)];
  const text = [
    tells && notice && t(`summons.${notice.what}`),
    calls && to && t("summons.call", { round: to.round, number: to.number }),
  ]
    .filter(Boolean)
    .join(" ");
  useLayoutEffect(() => {
    if (isThere && isNew(call)) putAway(call);
  }, [isThere, call]);
  useEffect(() => {
    if (!text) return;
    sound("turn");
    notify(name, text);
  }, [call, news]);
  if (!text) return null;
  return (
    <div class="card summons" role="alert">
      <p>
        <small class="soft">{name}</small>
        {text}
      </p>
      {!isThere && (
        <LinkButton kind="primary" href={address} onClick={() => putAway(call, news)}>
          {t(to ? "summons.go" : "summons.see")}
        </LinkButton>
      )}
      <Button
        kind="quiet"
        icon="close"
        label={t("page.close")}
        onClick={() => putAway(call, news)}
      />
    </div>
  );
}
