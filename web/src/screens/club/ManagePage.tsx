/** What an organiser sets once in a while, away from the page that members use. */

import { useState } from "preact/hooks";
import { request } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { GameInfo, Rules } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { Fold } from "../../design/Fold";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty } from "../../design/States";
import { toast } from "../../design/Toasts";
import { navigate } from "../../device/router";
import { t } from "../../words";
import { ago } from "../../words/time";
import { differences, soundRules } from "../lobby/houseRules";
import { RulesEditor } from "../lobby/RulesEditor";
import { day } from "./Figures";
import type { ClubFeed } from "./feed";
import { byName } from "./names";
import { dateField, startOfDay } from "./period";
import { tableInWords } from "./tables";
import { WithClub } from "./WithClub";

interface Props {
  feed: ClubFeed;
}

export function ManagePage({ id }: { id: string }) {
  return (
    <WithClub id={id}>
      {(feed) => (
        <Page title={t("club.manage")} back={`/club/${id}`} class="club">
          <Manage feed={feed} />
        </Page>
      )}
    </WithClub>
  );
}

function Manage({ feed }: Props) {
  const club = feed.view.value;
  if (!feed.isOrganiser) {
    return (
      <Empty icon="shield" title={t("club.manage.organisers")}>
        <LinkButton href={`/club/${club.id}`}>{t("club.back")}</LinkButton>
      </Empty>
    );
  }
  async function remove() {
    await request("DELETE", feed.path);
    navigate("/", { replace: true });
  }
  return (
    <>
      <Rename feed={feed} />
      <Seasons feed={feed} />
      <section class="club-section">
        <h2>{t("page.rules.title")}</h2>
        <p class="soft small">{t("club.rules.about")}</p>
        {feed.games.map((info) => (
          <HouseRules key={info.name} feed={feed} info={info} />
        ))}
      </section>
      <section class="club-section">
        <h2>{t("club.tidy")}</h2>
        <Former feed={feed} />
        <Unfinished feed={feed} />
        <div class="club-tools">
          <Careful
            icon="link"
            action={t("club.invite.renew")}
            text={t("club.invite.renew.about")}
            onConfirm={() => feed.act({ action: "new_invite" }).then(saved)}
          />
          <Careful
            icon="trash"
            action={t("club.delete")}
            text={t("club.delete.about", { name: club.name })}
            onConfirm={remove}
          />
        </div>
      </section>
    </>
  );
}

const saved = () => toast(t("club.saved"));

interface CarefulProps {
  icon: "link" | "trash";
  action: string;
  text: string;
  /** Whether the button shows only its icon. */
  small?: boolean;
  onConfirm: () => unknown;
}

/** A button that asks first. */
function Careful({ icon, small, ...question }: CarefulProps) {
  const [asking, setAsking] = useState(false);
  const { action } = question;
  return (
    <>
      <Button icon={icon} label={small ? action : undefined} onClick={() => setAsking(true)}>
        {small ? undefined : action}
      </Button>
      {asking && <Confirm title={action} {...question} onClose={() => setAsking(false)} />}
    </>
  );
}

function TitleField(props: { label: string; value: string; onChange: (value: string) => void }) {
  return (
    <Field label={props.label}>
      <input
        required
        pattern=".*\S.*"
        value={props.value}
        maxLength={LONGEST.title}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

function Rename({ feed }: Props) {
  const [name, setName] = useState(feed.view.value.name);
  const rename = () => feed.act({ action: "rename", name }).then(saved);
  return (
    <Form class="card field-and-button" onSubmit={rename}>
      <TitleField label={t("club.name")} value={name} onChange={setName} />
      <Button type="submit">{t("club.save")}</Button>
    </Form>
  );
}

function Seasons({ feed }: Props) {
  const { seasons } = feed.view.value;
  const [name, setName] = useState("");
  const [date, setDate] = useState(dateField(Date.now() / 1000));
  async function start() {
    const since = startOfDay(date);
    const same = seasons.find((season) => season.since === since);
    if (same) return toast(t("club.seasons.same_day", { name: same.name }), "alert");
    await feed.act({ action: "start_season", name, since });
    setName("");
  }
  return (
    <section class="club-section">
      <h2>{t("club.seasons")}</h2>
      <Form class="card stack" onSubmit={start}>
        <p class="soft small">{t("club.seasons.about")}</p>
        {seasons.toReversed().map(({ name, since }) => (
          <div key={since} class="club-line">
            <span class="words">
              <strong>{name}</strong>
              <span class="soft small">{day(since)}</span>
            </span>
            <Careful
              small
              icon="trash"
              action={t("club.seasons.remove")}
              text={t("club.seasons.remove.about", { name })}
              onConfirm={() => feed.act({ action: "remove_season", since })}
            />
          </div>
        ))}
        <div class="club-pair">
          <TitleField label={t("club.seasons.name")} value={name} onChange={setName} />
          <Field label={t("club.seasons.since")}>
            <input
              required
              type="date"
              min="1971-01-01"
              max="2200-01-01"
              value={date}
              onInput={(event) => setDate(event.currentTarget.value)}
            />
          </Field>
        </div>
        <Button type="submit" icon="plus">
          {t("club.seasons.start")}
        </Button>
      </Form>
    </section>
  );
}

function HouseRules({ feed, info }: Props & { info: GameInfo }) {
  const kept = soundRules(info, feed.view.value.rules[info.name]);
  const [draft, setDraft] = useState<Rules | null>(null);
  async function save(rules: Rules) {
    await feed.act({ action: "set_rules", game: info.name, rules });
    setDraft(null);
    saved();
  }
  const game = t(`${info.name}.name`);
  return (
    <div class="club-section">
      <RulesEditor title={game} info={info} rules={draft ?? kept} onChange={setDraft} />
      {draft && differences(draft, kept).length > 0 && (
        <div class="club-pair club-unsaved">
          <Button onClick={() => setDraft(null)}>{t("page.cancel")}</Button>
          <Button kind="primary" onClick={() => save(draft)}>
            {t("club.rules.save")}
          </Button>
        </div>
      )}
    </div>
  );
}

function Former({ feed }: Props) {
  const { former } = feed.view.value;
  if (former.length === 0) return null;
  const summary = t("club.members.count", { count: former.length });
  return (
    <Fold icon="person" title={t("club.former")} summary={summary}>
      {byName(former).map(({ id, name }) => (
        <div key={id} class="club-line">
          <span class="words">{name}</span>
          <Button onClick={() => feed.act({ action: "restore", member: id })}>
            {t("club.former.restore")}
          </Button>
        </div>
      ))}
    </Fold>
  );
}

function Unfinished({ feed }: Props) {
  const tables = feed.view.value.tables.filter((each) => each.kind === "table" && !each.tournament);
  if (tables.length === 0) return null;
  return (
    <Fold icon="die" title={t("club.unfinished")} summary={t("club.unfinished.about")}>
      {tables.map((table) => (
        <div key={table.id} class="club-line">
          <span class="words">
            {tableInWords(table)}
            <span class="soft small">{ago(table.created)}</span>
          </span>
          <Careful
            small
            icon="trash"
            action={t("club.unfinished.delete")}
            text={t("club.unfinished.delete.about", { table: tableInWords(table) })}
            onConfirm={() => request("DELETE", `/api/tables/${table.id}`)}
          />
        </div>
      ))}
    </Fold>
  );
}
