/** Where a tournament's sign-up link leads. */
import { useState } from "preact/hooks";
import { post, sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { Schema } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { ensureMe, myName, refreshMe } from "../../device/me";
import { fromHash } from "../../device/router";
import { loadWords, t } from "../../words";
import { isShutOut } from "../club/feed";
import { about } from "./wording";

type Offer = Schema<"SignUpOffer">;

const ASK_AGAIN_MS = 5000;

export function SignUpPage({ id }: { id: string }) {
  const [path, code] = [`/api/tournaments/${id}/sign-up`, fromHash("code") ?? ""];
  const { value, error, retry } = useLoad(async () => {
    const [offer] = await Promise.all([post<Offer>(`${path}/preview`, { code }), refreshMe()]);
    await loadWords(offer.game);
    return offer;
  }, [code]);
  if (!value || isShutOut(error)) {
    return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
  }
  async function signUp(names: string[], team_name: string | null) {
    await ensureMe(names[0]);
    await sendWithRetry(path, { code, names, team_name });
    retry();
  }
  return (
    <Page tab={value.name}>
      <div class="stack">
        <Empty icon="trophy" title={value.name} text={`${value.club_name} · ${about(value)}`} />
        {value.entered ? (
          <section class="card stack" role="status">
            <h2>{t("tournament.sign_up.entered")}</h2>
            <LinkButton kind="primary" class="large" href={`/tournament/${id}`}>
              {t("tournament.sign_up.see")}
            </LinkButton>
          </section>
        ) : value.waiting ? (
          <Pending
            names={value.waiting}
            refresh={retry}
            onWithdraw={() => sendWithRetry(path, {}, "DELETE").then(retry)}
          />
        ) : value.room > 0 ? (
          <Names offer={value} onSubmit={signUp} />
        ) : (
          <p class="notice">{t("tournament.sign_up.closed")}</p>
        )}
      </div>
    </Page>
  );
}

function Pending(props: { names: string[]; refresh: () => void; onWithdraw: () => unknown }) {
  useRefresh(props.refresh, ASK_AGAIN_MS);
  return (
    <section class="card stack" role="status">
      <h2>{props.names.join(" + ")}</h2>
      <p>{t("tournament.sign_up.waiting")}</p>
      <Button onClick={props.onWithdraw}>{t("tournament.sign_up.withdraw")}</Button>
    </section>
  );
}

interface NamesProps {
  offer: Offer;
  onSubmit: (names: string[], team: string | null) => unknown;
}

function Names({ offer, onSubmit }: NamesProps) {
  const size = offer.team_size;
  const [names, setNames] = useState(() =>
    Array.from({ length: size }, (_, n) => (n === 0 ? (offer.member_name ?? myName.value) : "")),
  );
  const [team, setTeam] = useState("");
  const label = (n: number) =>
    n === 0
      ? t("club.your_name")
      : t(size === 2 ? "tournament.sign_up.partner" : "tournament.sign_up.mate", { number: n + 1 });
  const send = () =>
    onSubmit(names.map((name) => name.trim()).filter(Boolean), team.trim() || null);
  return (
    <Form class="card stack" onSubmit={send}>
      {names.map((name, n) => (
        <Field key={n} label={label(n)}>
          <input
            required={n === 0}
            pattern=".*\S.*"
            value={name}
            readOnly={n === 0 && offer.member_name !== null}
            maxLength={LONGEST.name}
            autocomplete={n === 0 ? "name" : "off"}
            onInput={({ currentTarget: { value } }) =>
              setNames(names.map((old, other) => (other === n ? value : old)))
            }
          />
        </Field>
      ))}
      {size > 1 && (
        <>
          <p class="soft small">{t("tournament.sign_up.alone")}</p>
          <Field label={t("tournament.team_name")}>
            <input
              value={team}
              maxLength={LONGEST.title}
              onInput={(event) => setTeam(event.currentTarget.value)}
            />
          </Field>
        </>
      )}
      <Button type="submit" kind="primary" class="large">
        {t("tournament.sign_up")}
      </Button>
      <p class="soft small">
        {t("tournament.sign_up.room", { count: Math.ceil(offer.room / size) })}
      </p>
    </Form>
  );
}
