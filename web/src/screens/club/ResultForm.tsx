/** Typing in a result from a real board, or correcting any result. */

import { useId, useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field, Segments, Select } from "../../design/fields";
import { toast } from "../../design/Toasts";
import { stored } from "../../device/stored";
import { t } from "../../words";
import type { ClubFeed, Result } from "./feed";
import { MemberSelect } from "./names";
import { dateField, startOfDay } from "./period";
import {
  emptySide,
  placedByScore,
  renumbered,
  type Side,
  sideInWords,
  sidesOf,
} from "./resultDraft";

const TEAM_SIZES = [1, 2, 3, 4];
const NOON = 12 * 3600;

/** An evening's results are mostly of one game. */
const lastGame = stored("result-game", (found) => (typeof found === "string" ? found : ""));

export function NewResult(props: { feed: ClubFeed; game?: string | null; kind?: "primary" }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind={props.kind} icon="edit" onClick={() => setOpen(true)}>
        {t("club.result.new")}
      </Button>
      {open && <ResultForm feed={props.feed} game={props.game} onClose={() => setOpen(false)} />}
    </>
  );
}

interface Props {
  feed: ClubFeed;
  game?: string | null;
  /** The one to correct. */
  result?: Result;
  onClose: () => void;
}

export function ResultForm({ feed, result, game: suggested, onClose }: Props) {
  const { members } = feed.view.value;
  const form = useId();
  const today = dateField(Date.now() / 1000);
  const [firstDate] = useState(result ? dateField(result.at) : today);
  const [date, setDate] = useState(firstDate);
  const [game, setGame] = useState(result?.game ?? suggested ?? lastGame.value);
  const [sides, setSides] = useState(result ? sidesOf(result) : [1, 2].map((n) => emptySide(n, 1)));
  const [note, setNote] = useState("");
  const info = feed.games.find(({ name }) => name === game) ?? feed.games[0];
  const hasScores = info?.offers.includes("planilla") ?? false;
  const teamSize = sides[0]?.members.length ?? 1;
  // Only members can be chosen, so a game with a guest or a computer keeps its players.
  const isMember = (id: string | null) => members.some((member) => member.id === id);
  const fixed = result?.sides.flat().some(({ member }) => !isMember(member)) && result.sides;

  async function save() {
    if (!fixed && sides.some((side) => side.members.includes(undefined)))
      return toast(t("club.result.incomplete"), "alert");
    const scores = sides.map(({ score }) => (hasScores && score !== "" ? +score : null));
    const facts = {
      game: info?.name,
      places: renumbered(sides).map(({ place }) => place),
      ...(!fixed && { sides: sides.map((side) => side.members) }),
      ...((result?.scores || scores.some((score) => score !== null)) && { scores }),
      ...(date !== firstDate && { at: Math.min(startOfDay(date) + NOON, Date.now() / 1000) }),
    };
    if (result)
      await sendWithRetry(`${feed.path}/results/${result.id}`, { ...facts, note }, "PATCH");
    else await sendWithRetry(`${feed.path}/results`, facts);
    lastGame.update(() => game);
    toast(t("club.result.saved"));
    onClose();
  }

  const resize = (size: number) =>
    setSides(
      sides.map((side) => ({
        ...side,
        members: Array.from({ length: size }, (_, n) => side.members[n]),
      })),
    );
  const footer = (
    <Button type="submit" form={form} kind="primary">
      {t("club.result.save")}
    </Button>
  );
  const title = t(result ? "club.result.correct" : "club.result.new");
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <Form id={form} class="stack" onSubmit={save}>
        <Segments
          label={t("club.game")}
          value={info?.name}
          options={feed.games.map(({ name }) => [name, t(`${name}.name`)])}
          onChange={(name) => setGame(name ?? "")}
        />
        <p class="soft small">{t("club.result.how")}</p>
        <ol class="bare-list result-sides">
          {sides.map((_, index) => (
            <SideRow
              key={index}
              {...{ feed, sides, index, hasScores }}
              fixed={fixed ? sideInWords(fixed[index] ?? []) : undefined}
              onChange={setSides}
            />
          ))}
        </ol>
        {!fixed && (
          <div class="row result-count">
            {" "}
            {sides.length < (info?.seats.max ?? 2) && (
              <Button
                kind="quiet"
                icon="plus"
                onClick={() => setSides([...sides, emptySide(sides.length + 1, teamSize)])}
              >
                {t(teamSize > 1 ? "club.result.add_team" : "club.result.add_player")}
              </Button>
            )}
            {sides.length > 2 && (
              <Button
                kind="quiet"
                icon="minus"
                label={t("club.result.remove_last")}
                onClick={() => setSides(renumbered(sides.slice(0, -1)))}
              />
            )}
          </div>
        )}
        <div class="club-pair">
          {!fixed && (
            <Select
              label={t("club.result.teams")}
              value={teamSize}
              options={TEAM_SIZES.map((count) => [count, t("club.result.team_size", { count })])}
              onChange={resize}
            />
          )}
          <Field label={t("club.result.date")}>
            <input
              required
              type="date"
              min="1971-01-01"
              max={today}
              value={date}
              onInput={(event) => setDate(event.currentTarget.value)}
            />
          </Field>
        </div>
        {result && <NoteField note={note} onChange={setNote} />}
      </Form>
    </Dialog>
  );
}

interface SideProps {
  feed: ClubFeed;
  sides: Side[];
  index: number;
  hasScores: boolean;
  /** Its players in words, if they cannot be changed. */
  fixed?: string;
  onChange: (sides: Side[]) => void;
}

function SideRow({ feed, sides, index, hasScores, fixed, onChange }: SideProps) {
  const side = sides[index] as Side;
  const number = index + 1;
  const changed = (changes: Partial<Side>) => sides.with(index, { ...side, ...changes });
  return (
    <li>
      <Select
        bare
        label={t("club.result.place_of", { number })}
        value={side.place}
        options={sides.map((_, n) => [n + 1, `${n + 1}`])}
        onChange={(place) => onChange(changed({ place }))}
      />
      <div class="players">
        {fixed ??
          side.members.map((member, n) => (
            <MemberSelect
              key={n}
              label={t("core.player", { number: index * side.members.length + n + 1 })}
              members={feed.view.value.members}
              value={member}
              taken={sides.flatMap((each) => each.members)}
              onChange={(chosen) => onChange(changed({ members: side.members.with(n, chosen) }))}
            />
          ))}
      </div>
      {hasScores && (
        <input
          inputMode="numeric"
          pattern="[0-9]{1,4}"
          maxLength={4}
          aria-label={t("club.result.score_of", { number })}
          placeholder={t("club.result.score")}
          value={side.score}
          onInput={({ currentTarget: { value } }) =>
            onChange(placedByScore(changed({ score: value.replace(/\D/g, "") })))
          }
        />
      )}
    </li>
  );
}

export function NoteField({ note, onChange }: { note: string; onChange: (note: string) => void }) {
  return (
    <Field label={t("club.result.note")}>
      <input
        value={note}
        maxLength={LONGEST.note}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Field>
  );
}
