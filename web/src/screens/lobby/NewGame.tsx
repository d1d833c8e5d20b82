/** Laying a table: who plays, who starts, and by which rules. */
import { useLayoutEffect, useState } from "preact/hooks";
import { ApiError, getGameInfo, post, reasonOf } from "../../api/client";
import type { Played } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toast } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { myName } from "../../device/me";
import { dropHash, fromHash, navigate } from "../../device/router";
import { media } from "../../device/settings";
import { layTable } from "../../device/tables";
import { loadGameUi } from "../../games";
import type { GameUi } from "../../games/game";
import { loadWords, say, seatNames, t } from "../../words";
import { type Counting, CountsIn, useCounting } from "../club/counting";
import { Chairs } from "./Chairs";
import { HeadStart } from "./HeadStart";
import { Length, Presets } from "./Presets";
import {
  type Chair,
  LEVELS,
  lastPlans,
  newTable,
  type Plan,
  type Planned,
  planKey,
  roundTheTable,
  seating,
  soundPlan,
  withRules,
} from "./plan";
import { RulesEditor } from "./RulesEditor";
import { clubPlan, houseRulesOf, isUnchosen, memberAt } from "./reserving";
import { linkedRules } from "./rulesLink";
import { Turns } from "./Turns";
import "./new-game.css";

const roomForPreview = media("(min-width: 56rem)");

const unnamed = (place: number) => t("core.player", { number: place + 1 });

export function NewGame({ game }: { game: string }) {
  const { value, error, retry } = useLoad(async () => {
    const [info, ui] = await Promise.all([
      getGameInfo(game),
      loadGameUi(game),
      loadWords("new_game"),
    ]);
    return { info: { ...info, planning: ui.planning }, ui };
  }, [game]);
  const counting = useCounting();
  const failed = error ? { error, retry } : counting.error ? counting : null;
  if (!value || !counting.value || failed)
    return (
      <Page>{failed ? <Failure error={failed.error} retry={failed.retry} /> : <Waiting />}</Page>
    );
  const { club } = counting.value;
  return <Planner key={`${game} ${club?.id}`} {...value} counting={counting.value} />;
}

/** The opening position of a plan, on the real board. The server's refusal comes early too. */
function usePreview(info: Planned, plan: Plan) {
  const settled = { ...plan, first: plan.first === "luck" ? 0 : plan.first };
  const { game, rules, seats, start } = newTable(info, settled, unnamed);
  const position = { game, rules, players: seats.length, start };
  const order = seating(info, settled);
  return useLoad(async () => {
    return { frame: await post<Played>("/api/positions", position), order };
  }, [JSON.stringify([position, order])]);
}

interface PlannerProps {
  info: Planned;
  ui: GameUi;
  counting: Counting;
}

function Planner({ info, ui, counting }: PlannerProps) {
  const { club } = counting;
  const game = info.name;
  const key = planKey(game, club?.id);
  const [plan, showPlan] = useState(() => {
    const found = lastPlans.value[key];
    return club ? clubPlan(info, found, club) : soundPlan(info, found, myName.value);
  });
  const { value: preview, error } = usePreview(info, plan);
  const refusal = error instanceof ApiError && error.status === 422 && say(reasonOf(error));
  function setPlan(next: Plan, houseRules = club && houseRulesOf(info, club)) {
    showPlan(next);
    lastPlans.update((old) => ({ ...old, [key]: { ...next, myName: myName.value, houseRules } }));
  }
  // A link may suggest a level, or rules. Each is taken once, so that a reload keeps later changes.
  useLayoutEffect(() => {
    const level = LEVELS.find((known) => `${known}` === fromHash("level"));
    if (!level || club) return;
    dropHash();
    const hasComputer = plan.chairs.some(({ kind }) => kind === "computer");
    const table = hasComputer ? plan : soundPlan(info, null, myName.value);
    setPlan({ ...table, chairs: table.chairs.map((chair) => ({ ...chair, level })) });
  }, []);
  useLayoutEffect(() => {
    const rules = linkedRules(info);
    if (!rules) return;
    dropHash();
    setPlan(withRules(info, plan, rules));
  }, []);
  const invites = plan.chairs.some((chair) => chair.kind === "guest");
  const round = roundTheTable(info, plan);
  const namesRound = seatNames(
    round.map((index) => {
      const chair = plan.chairs[index] as Chair;
      const { kind, name, level } = { ...chair, ...memberAt(chair, club) };
      return kind === "computer" ? { bot: level } : { name: kind === "person" ? name.trim() : "" };
    }),
  );
  const names = plan.chairs.map((_, index) => namesRound[round.indexOf(index)] ?? "");

  async function start() {
    if (club && plan.chairs.some(isUnchosen)) return toast(t("club.seat.unchosen"), "alert");
    const first = names[plan.chairs.findIndex((chair) => chair.kind === "person")];
    const address = await layTable({ ...newTable(info, plan, unnamed), club: club?.id }, first);
    // I may have just got my name. The club's next game starts again from its own rules.
    setPlan(plan, null);
    navigate(address, { replace: true });
  }

  function token(chair: number) {
    const seat = preview?.order.indexOf(chair) ?? -1;
    return preview && seat >= 0 && <ui.Token board={preview.frame.board} seat={seat} />;
  }

  const learn = (
    <LinkButton kind="quiet" icon="book" href={`/learn/${game}${location.search}`}>
      {t("lobby.learn")}
    </LinkButton>
  );
  return (
    <Page title={t(`${game}.name`)} layout="wide" class="new-game" actions={learn}>
      {roomForPreview.value && (
        <div class="preview" inert>
          {preview && (
            <ui.Board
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
      <div class="plan">
        <CountsIn {...counting} />
        {info.planning && <Presets info={info} plan={plan} onChange={setPlan} />}
        <Chairs info={info} plan={plan} club={club} token={token} onChange={setPlan} />
        <HeadStart info={info} plan={plan} names={names} onChange={setPlan} />
        <RulesEditor
          info={info}
          rules={plan.rules}
          players={plan.chairs.length}
          onChange={(rules) => setPlan(withRules(info, plan, rules))}
        />
        <Turns
          info={info}
          plan={plan}
          names={names}
          onChange={(changes) => setPlan({ ...plan, ...changes })}
        />
        <div class="go stack">
          {refusal && (
            <p class="notice bad" role="alert">
              {refusal}
            </p>
          )}
          {info.planning && !refusal && <Length info={info} plan={plan} onChange={setPlan} />}
          <Button
            kind="primary"
            class="large"
            icon={invites && !club ? "link" : "play"}
            onClick={start}
          >
            {t(invites ? (club ? "club.seat.lay" : "lobby.invite") : "lobby.play")}
          </Button>
        </div>
      </div>
    </Page>
  );
}
