/** Type in the dice on the table, and hear what the coach would do. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { post } from "../../api/client";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Segments, Switch } from "../../design/fields";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { announce } from "../../device/announce";
import { Die } from "../../games/Die";
import { say, t, written } from "../../words";
import { type Advice, type AdvisedMove, type Edit, PLANILLAS } from "./api";
import type { PlanillaFeed } from "./feed";
import { WhoSelect } from "./WhoSelect";

const FACES = [1, 2, 3, 4, 5, 6];
const SLOTS = [0, 1, 2, 3, 4];
const THROWS = [1, 2, 3];

export function AdviceDialog({ feed, onClose }: { feed: PlanillaFeed; onClose: () => void }) {
  const view = feed.sheet.value;
  const [seat, setSeat] = useState(view.turn ?? 0);
  const [dice, setDice] = useState<number[]>([]);
  const [throws, setThrows] = useState(1);
  const [allFive, setAllFive] = useState(false);
  const complete = dice.length === SLOTS.length;
  const question = { seat, dice, throws, all_five: allFive };
  const asked = JSON.stringify([question, view.sheets]);
  const { value, error, retry } = useLoad(async () => {
    if (!complete) return undefined;
    await feed.allSent();
    return { asked, ...(await post<Advice>(`${PLANILLAS}/${view.id}/advice`, question)) };
  }, [asked]);
  const advice = value?.asked === asked ? value : undefined;
  const best = advice?.moves[0];

  const add = (face: number) =>
    setDice((old) => (old.length < SLOTS.length ? [...old, face] : old));
  useLayoutEffect(() => {
    function type({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) {
      if (target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey) return;
      if (key === "Backspace") setDice((old) => old.slice(0, -1));
      else if (FACES.includes(Number(key))) add(Number(key));
    }
    addEventListener("keydown", type);
    return () => removeEventListener("keydown", type);
  }, []);
  useEffect(() => {
    if (advice) announce(`${best ? say(best.says) : ""}. ${say(advice.reason, view.names)}`);
  }, [advice]);

  function throwAgain(kept: number[]) {
    setDice(kept);
    setThrows(throws + 1);
    setAllFive(kept.length === 0);
  }
  function write(edit: Edit) {
    onClose();
    feed.edit(edit);
  }
  function nextStep(): [text: string, action: () => void] | undefined {
    const { keep, box, points = 0 } = best ?? {};
    if (keep) return [t("planilla.advice.throw_again"), () => throwAgain(keep)];
    if (!advice || !view.can_write) return undefined;
    const edit: Edit = box
      ? { action: "write", seat, box, points }
      : { action: "win_outright", seat };
    return [t("planilla.advice.write"), () => write(edit)];
  }
  const next = nextStep();
  const footer = (
    <>
      <Button aria-disabled={dice.length === 0} onClick={() => setDice([])}>
        {t("planilla.advice.clear")}
      </Button>
      <Button kind="primary" aria-disabled={!next} onClick={next?.[1]}>
        {next?.[0] ?? t(view.can_write ? "planilla.advice.write" : "planilla.advice.throw_again")}
      </Button>
    </>
  );

  return (
    <Dialog title={t("planilla.advice.title")} onClose={onClose} footer={footer}>
      <div class="stack pad-advice">
        <div class="pad-asking">
          <WhoSelect view={view} seat={seat} onChange={setSeat} />
          <Segments
            label={t("planilla.advice.throw")}
            value={throws}
            options={THROWS.map((n) => [n, `${n}`])}
            onChange={setThrows}
          />
        </div>
        {view.rethrows_serve && throws > 1 && (
          <Switch label={t("planilla.advice.all_five")} value={allFive} onChange={setAllFive} />
        )}
        <Tray dice={dice} keep={best?.keep} onChange={setDice} />
        {advice && <Answer advice={advice} names={view.names} />}
        {complete && !advice && (error ? <Failure error={error} retry={retry} /> : <Waiting />)}
        {!complete && (
          <fieldset class="field">
            <legend>{t("planilla.advice.type")}</legend>
            <div class="pad-keys" data-repeats>
              {FACES.map((face) => (
                <button key={face} type="button" aria-label={`${face}`} onClick={() => add(face)}>
                  <Die face={face} />
                </button>
              ))}
            </div>
          </fieldset>
        )}
      </div>
    </Dialog>
  );
}

interface TrayProps {
  dice: number[];
  keep?: number[];
  onChange: (dice: number[]) => void;
}

function Tray({ dice, keep, onChange }: TrayProps) {
  const count = (faces: number[], face: number) => faces.filter((other) => other === face).length;
  return (
    <div class="pad-tray">
      {SLOTS.map((slot) => {
        const face = dice[slot];
        if (!face) return <span key={slot} />;
        const kept = keep && count(dice.slice(0, slot), face) < count(keep, face);
        return (
          <button
            key={slot}
            type="button"
            class={keep && (kept ? "stays" : "goes")}
            aria-label={t("planilla.advice.remove", { face })}
            onClick={() => onChange(dice.filter((_, other) => other !== slot))}
          >
            <Die face={face} />
          </button>
        );
      })}
    </div>
  );
}

function Answer({ advice: { moves, reason, odds }, names }: { advice: Advice; names: string[] }) {
  const [best] = moves;
  const percent = (chance: number) => t("core.percent", { number: chance * 100 });
  const chance = (move: AdvisedMove) =>
    move.win_chance !== null && <td>{percent(move.win_chance)}</td>;
  return (
    <>
      <div class="pad-verdict">
        {best && <h3>{say(best.says)}</h3>}
        <p>{say(reason, names)}</p>
      </div>
      {best && (
        <table class="pad-options small">
          <thead class="soft">
            <tr>
              <th scope="col">{t("planilla.advice.move")}</th>
              <th scope="col">{t("planilla.advice.expected")}</th>
              {best.win_chance !== null && <th scope="col">{t("planilla.advice.wins")}</th>}
            </tr>
          </thead>
          <tbody>
            {moves.map((move) => (
              <tr key={move.move}>
                <th scope="row">{say(move.says)}</th>
                <td>{written(move.expected_points)}</td>
                {chance(move)}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {odds.length > 0 && (
        <p class="row small">
          <span class="soft">{t("planilla.advice.odds")}</span>
          {odds.map(({ name, chance }) => (
            <span key={name.key} class="badge">
              {say(name)} {percent(chance)}
            </span>
          ))}
        </p>
      )}
    </>
  );
}
