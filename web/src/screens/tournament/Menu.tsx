/** Printing and exporting a tournament; and for an organiser, changing it. */

import { useState } from "preact/hooks";
import { getGameInfo, request } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Button, LinkButton } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field, Select } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { language, t } from "../../words";
import { FinalChoice, MinutesChoice, MOST_ROUNDS, VenueChoice } from "./choices";
import { isOrganiser, openGames, type Shown } from "./feed";
import { PRINTED, type Printed } from "./Paper";

const SHEETS = ["standings", "games", "cross"] as const;

interface Props extends Shown {
  onClose: () => void;
}

export function Menu({ print, ...props }: Props & { print: (what: Printed) => void }) {
  const { feed, view, onClose } = props;
  const [asked, ask] = useState<"plan" | "time" | "undo" | "delete" | null>(null);
  // The round that the menu was opened on, whatever another organiser has done since.
  const [round] = useState(view.rounds.length);
  const info = useLoad(() => getGameInfo(view.game), [view.game]).value;
  const hasMoves = view.rounds.some(({ games }) =>
    games.some((game) => game.decided_by === "table"),
  );
  async function remove() {
    await request("DELETE", feed.path);
    navigate(`/club/${view.club}`, { replace: true });
  }
  if (asked === "plan") return <PlanDialog {...props} />;
  if (asked === "time") return <TimeDialog {...props} round={round} />;
  if (asked) {
    return (
      <Confirm
        title={t(`tournament.${asked}`, { number: round })}
        text={t(`tournament.${asked}.about`)}
        action={t(`tournament.${asked}`, { number: round })}
        onConfirm={asked === "undo" ? () => feed.act({ action: "undo_round", round }) : remove}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={t("tournament.menu")} onClose={onClose}>
      <div class="stack">
        {isOrganiser(view) && (
          <div class="menu">
            <Button icon="edit" onClick={() => ask("plan")}>
              {t("tournament.plan")}
            </Button>
            {openGames(view.rounds.at(-1)).length > 0 && (
              <Button icon="clock" onClick={() => ask("time")}>
                {t("tournament.time")}
              </Button>
            )}
            {round > 0 && (
              <Button icon="undo" onClick={() => ask("undo")}>
                {t("tournament.undo", { number: round })}
              </Button>
            )}
            <Button icon="trash" onClick={() => ask("delete")}>
              {t("tournament.delete")}
            </Button>
          </div>
        )}
        <h3>{t("tournament.print")}</h3>
        <div class="menu">
          {PRINTED.map((what) => (
            <Button
              key={what}
              disabled={round === 0 && what !== "standings"}
              onClick={() => {
                onClose();
                print(what);
              }}
            >
              {t(`tournament.print.${what}`)}
            </Button>
          ))}
        </div>
        <h3>{t("tournament.download")}</h3>
        <div class="menu">
          {SHEETS.map((sheet) => (
            <LinkButton
              key={sheet}
              icon="download"
              href={`${feed.path}/csv?sheet=${sheet}&language=${language()}`}
            >
              {t(`tournament.download.${sheet}`)}
            </LinkButton>
          ))}
          {hasMoves && info?.offers.includes("pdn") && (
            <LinkButton icon="download" href={`${feed.path}/pdn?language=${language()}`}>
              {t("tournament.download.pdn")}
            </LinkButton>
          )}
        </div>
      </div>
    </Dialog>
  );
}

function TimeDialog({ feed, onClose, round }: Props & { round: number }) {
  const [minutes, setMinutes] = useState<number | null>(5);
  const save = () => feed.act({ action: "set_time", round, minutes }).then(onClose);
  const footer = (
    <Button kind="primary" onClick={save}>
      {t("tournament.save")}
    </Button>
  );
  return (
    <Dialog title={t("tournament.time")} onClose={onClose} footer={footer}>
      <MinutesChoice label={t("tournament.time.from_now")} value={minutes} onChange={setMinutes} />
    </Dialog>
  );
}

function PlanDialog({ feed, view, onClose }: Props) {
  const [changes, setChanges] = useState<Partial<typeof view & { last: number }>>({});
  const change = (more: typeof changes) => setChanges({ ...changes, ...more });
  const { name, on, minutes, final } = { ...view, ...changes };
  const played = Math.max(view.rounds.length, 1);
  const choices = Array.from({ length: MOST_ROUNDS }, (_, more) => played + more);
  const most = view.system === "swiss" ? MOST_ROUNDS : view.rounds.length + view.rounds_left;
  const save = () =>
    feed.act({ action: "plan", name, on, minutes, final, rounds: changes.last }).then(onClose);
  const footer = (
    <Button kind="primary" type="submit" form="tournament-plan">
      {t("tournament.save")}
    </Button>
  );
  return (
    <Dialog title={t("tournament.plan")} onClose={onClose} footer={footer}>
      <Form id="tournament-plan" class="stack" onSubmit={save}>
        <Field label={t("tournament.new.name")}>
          <input
            required
            value={name}
            maxLength={LONGEST.title}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </Field>
        <VenueChoice value={on} onChange={(on) => change({ on })} />
        <MinutesChoice
          label={t("tournament.new.minutes")}
          value={minutes}
          onChange={(minutes) => change({ minutes })}
        />
        {view.system !== "knockout" && !view.rounds.some((round) => round.knockout) && (
          <>
            <Select
              label={t("tournament.new.rounds")}
              value={changes.last}
              options={[
                [undefined, t("tournament.plan.as_planned")],
                ...choices.filter((n) => n <= most).map((n) => [n, `${n}`] as const),
              ]}
              onChange={(last) => change({ last })}
            />
            <FinalChoice
              entrants={view.entrants.length}
              value={final}
              onChange={(final) => change({ final })}
            />
          </>
        )}
        <p class="soft small">{t("tournament.plan.about")}</p>
      </Form>
    </Dialog>
  );
}
