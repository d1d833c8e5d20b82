/** Printing and exporting a tournament; and for an organiser, changing it. */

import { useState } from "preact/hooks";
import { getGameInfo, request } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { LONGEST } from "../../api/limits";
import { Button, LinkButton } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field, Select } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { language, t } from "../../words";
import {
  FinalChoice,
  GroupsChoice,
  KnockoutChoices,
  MinutesChoice,
  MOST_ROUNDS,
  VenueChoice,
} from "./choices";
import { isOrganiser, openGames, type Shown } from "./feed";
import { PublicDialog } from "./Links";
import { type Printed, printable } from "./Paper";

const SHEETS = ["standings", "games", "cross"] as const;

interface Props extends Shown {
  onClose: () => void;
}

export function Menu({ print, ...props }: Props & { print: (what: Printed) => void }) {
  const { feed, view, onClose } = props;
  const [asked, ask] = useState<"plan" | "time" | "undo" | "delete" | "public" | null>(null);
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
  function printOut(what: Printed) {
    onClose();
    print(what);
  }
  if (asked === "public") return <PublicDialog {...props} print={printOut} />;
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
        {!IS_POCKET && (isOrganiser(view) || view.public_code) && (
          <Button icon="share" onClick={() => ask("public")}>
            {t("tournament.public")}
          </Button>
        )}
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
          {printable(view).map((what) => (
            <Button key={what} onClick={() => printOut(what)}>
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
  const { name, on, minutes, final, best_of, third_place } = { ...view, ...changes };
  const played = Math.max(view.rounds.length, 1);
  const choices = Array.from({ length: MOST_ROUNDS }, (_, more) => played + more);
  const most = view.system === "swiss" ? MOST_ROUNDS : view.rounds.length + view.rounds_left;
  const plan = { name, on, minutes, final, best_of, third_place, groups: changes.groups };
  const save = () => feed.act({ action: "plan", ...plan, rounds: changes.last }).then(onClose);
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
        {view.groups !== null && view.rounds.length === 0 && (
          <GroupsChoice
            entrants={view.sign_up ?? view.entrants.length}
            value={changes.groups ?? view.groups}
            onChange={(groups) => change({ groups })}
          />
        )}
        {view.system !== "knockout" && !view.rounds.some((r) => r.knockout || r.play_off) && (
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
              entrants={Math.max(view.entrants.length, view.sign_up ?? 0)}
              value={final}
              onChange={(final) => change({ final })}
            />
          </>
        )}
        {(view.system === "knockout" || final > 0) && view.table_size === 2 && (
          <KnockoutChoices value={{ best_of, third_place }} onChange={change} />
        )}
        <p class="soft small">{t("tournament.plan.about")}</p>
      </Form>
    </Dialog>
  );
}
