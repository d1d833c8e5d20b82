/** Laying a table: who plays, who starts, and by which rules. */
import { useState } from "preact/hooks";
import { ApiError, getGameInfo, getParlour, post, reasonOf } from "../../api/client";
import type { GameInfo, Played } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { Select, Switch } from "../../design/fields";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { media } from "../../device/settings";
import { isObject, stored } from "../../device/stored";
import { layTable, myName } from "../../device/tables";
import { loadGameUi } from "../../games";
import { loadWords, say, t } from "../../words";
import { span } from "../../words/time";
import { Chairs } from "./Chairs";
import { newTable, type Plan, seating, soundPlan, TIMERS } from "./plan";
import { RulesEditor } from "./RulesEditor";
import "./new-game.css";

const lastPlans = stored("plans", (found) => (isObject(found) ? found : {}));
const roomForPreview = media("(min-width: 56rem)");

const unnamed = (chair: number) => t("core.player", { number: chair + 1 });

export function NewGame({ game }: { game: string }) {
  const { value, error, retry } = useLoad(async () => {
    const [info, { limits }] = await Promise.all([
      getGameInfo(game),
      getParlour(),
      loadWords(game),
    ]);
    return { info, longestName: limits.name };
  }, [game]);
  if (value) return <Planner {...value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

/** The opening position of a plan, on the real board. The server's refusal comes early too. */
function usePreview(info: GameInfo, plan: Plan) {
  const settled = { ...plan, first: plan.first === "luck" ? 0 : plan.first };
  const { game, rules, seats, start } = newTable(info, settled, unnamed);
  const position = { game, rules, players: seats.length, start };
  const order = seating(info, settled);
  return useLoad(async () => {
    const [ui, frame] = await Promise.all([
      loadGameUi(game),
      post<Played>("/api/positions", position),
    ]);
    return { ui, frame, order };
  }, [JSON.stringify([position, order])]);
}

function Planner({ info, longestName }: { info: GameInfo; longestName: number }) {
  const game = info.name;
  const [plan, setPlan] = useState(() => soundPlan(info, lastPlans.value[game], myName.value));
  const [busy, setBusy] = useState(false);
  const { value: preview, error } = usePreview(info, plan);
  const change = (changes: Partial<Plan>) => setPlan({ ...plan, ...changes });
  const invites = plan.chairs.some((chair) => chair.kind === "guest");
  const order = seating(info, plan);
  const names = plan.chairs.map(({ kind, name }, index) => {
    if (kind === "computer") return t("core.computer", { number: order.indexOf(index) + 1 });
    return (kind === "person" && name.trim()) || unnamed(index);
  });

  async function start(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    try {
      const address = await layTable(newTable(info, plan, unnamed));
      lastPlans.update((old) => ({ ...old, [game]: plan }));
      myName.update((old) => plan.chairs.find((chair) => chair.kind === "person")?.name || old);
      navigate(address, { replace: true });
    } catch (refusal) {
      toastError(refusal);
      setBusy(false);
    }
  }

  function token(chair: number) {
    const seat = preview?.order.indexOf(chair) ?? -1;
    return preview && seat >= 0 && <preview.ui.Token board={preview.frame.board} seat={seat} />;
  }

  const learn = (
    <LinkButton kind="quiet" icon="book" href={`/learn/${game}`}>
      {t("lobby.learn")}
    </LinkButton>
  );
  return (
    <Page title={t(`${game}.name`)} layout="wide" class="new-game" actions={learn}>
      {roomForPreview.value && (
        <div class="preview" inert>
          {preview && (
            <preview.ui.Board
              key={JSON.stringify(preview.frame)}
              frame={preview.frame}
              change={null}
              names={preview.order.map((chair) => names[chair] ?? "")}
              facing={preview.order.indexOf(0)}
              active={false}
            />
          )}
        </div>
      )}
      <form class="stack" onSubmit={start}>
        <Chairs
          info={info}
          plan={plan}
          longestName={longestName}
          token={token}
          onChange={setPlan}
        />
        <RulesEditor info={info} rules={plan.rules} onChange={(rules) => change({ rules })} />
        <Terms info={info} plan={plan} names={names} onChange={change} />
        <div class="go stack">
          {error instanceof ApiError && error.status === 422 && (
            <p class="notice bad" role="alert">
              {say(reasonOf(error))}
            </p>
          )}
          <Button
            type="submit"
            kind="primary"
            class="large"
            icon={invites ? "link" : "play"}
            aria-disabled={busy}
          >
            {t(invites ? "lobby.invite" : "lobby.play")}
          </Button>
        </div>
      </form>
    </Page>
  );
}

interface TermsProps {
  info: GameInfo;
  plan: Plan;
  names: string[];
  onChange: (changes: Partial<Plan>) => void;
}

function Terms({ info, plan, names, onChange }: TermsProps) {
  const byLuck = t(info.has_dice ? "lobby.first.toss" : "lobby.first.random");
  const timer = (seconds: number | null) =>
    seconds ? t("lobby.timer.some", { time: span(seconds) }) : t("lobby.timer.none");
  const first =
    plan.first === "luck" ? byLuck : t("lobby.first.player", { player: names[plan.first] ?? "" });
  return (
    <Fold icon="clock" title={t("lobby.terms")} summary={`${first} · ${timer(plan.timer)}`}>
      <Select<Plan["first"]>
        label={t("lobby.first")}
        value={plan.first}
        options={[...names.entries(), ["luck", byLuck]]}
        onChange={(first) => onChange({ first })}
      />
      <Select
        label={t("lobby.timer")}
        value={plan.timer}
        options={TIMERS.map((seconds) => [seconds, timer(seconds)])}
        onChange={(timer) => onChange({ timer })}
      />
      {plan.timer && <p class="soft small">{t("lobby.timer.note")}</p>}
      {plan.chairs.filter((chair) => chair.kind !== "computer").length > 1 && (
        <Switch
          label={t("lobby.hints")}
          value={plan.hints}
          onChange={(hints) => onChange({ hints })}
        />
      )}
    </Fold>
  );
}
