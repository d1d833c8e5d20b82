/** Connecting a television by its code, and choosing what it shows. */
import { useState } from "preact/hooks";
import { get, sendWithRetry } from "../../api/client";
import type { Parlour, Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field, Select } from "../../design/fields";
import { LOOPBACK, Share } from "../../design/Share";
import { toast, toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import type { ClubFeed } from "./feed";
import { openSeats, tableInWords } from "./tables";

type Screen = Schema<"ScreenView">;

/** Among the ids of what a screen can show. */
const STANDINGS = "standings";

export function ScreensDialog({ feed, onClose }: { feed: ClubFeed; onClose: () => void }) {
  const { screens } = feed.view.value;
  const [code, setCode] = useState("");
  const [token, setToken] = useState<string | null>(null);
  const origin = useLoad(() => get<Parlour>("/api/parlour"), []).value?.public_url;
  const address = new URL("/tv", origin ?? location.origin);
  const add = (body: object) => sendWithRetry<Schema<"ScreenAdded">>(`${feed.path}/screens`, body);

  async function connect() {
    await add({ code });
    setCode("");
    toast(t("club.screen.connected"));
  }

  return (
    <Dialog title={t("club.screen")} onClose={onClose}>
      <div class="stack">
        {screens.map((screen, index) => (
          <Remote key={screen.id} feed={feed} screen={screen} number={index + 1} />
        ))}
        {screens.length > 0 && <h3>{t("club.screen.another")}</h3>}
        <p>{t("club.screen.how")}</p>
        <p class="screen-address">{address.href}</p>
        {LOOPBACK.test(address.hostname) && <p class="soft small">{t("page.share.loopback")}</p>}
        <Form class="field-and-button" onSubmit={connect}>
          <Field label={t("club.screen.code")}>
            <input
              required
              class="screen-code"
              pattern=".*\S.*"
              maxLength={12}
              value={code}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          </Field>
          <Button type="submit" kind="primary">
            {t("club.screen.connect")}
          </Button>
        </Form>
        {feed.isOrganiser && (
          <Button kind="quiet" icon="link" onClick={async () => setToken((await add({})).token)}>
            {t("club.screen.link")}
          </Button>
        )}
      </div>
      {token && (
        <Dialog title={t("club.screen.link")} onClose={() => setToken(null)}>
          <div class="stack">
            <p>{t("club.screen.link.about")}</p>
            <Share path={`/tv#screen=${token}`} />
          </div>
        </Dialog>
      )}
    </Dialog>
  );
}

function Remote({ feed, screen, number }: { feed: ClubFeed; screen: Screen; number: number }) {
  const { tables, tournaments } = feed.view.value;
  const shown = screen.standings ? STANDINGS : (screen.table ?? screen.tournament);
  const options: [string | null, string][] = [
    [null, t("club.screen.automatic")],
    [STANDINGS, t("club.screen.standings")],
  ];
  for (const { id, name } of tournaments) options.push([id, name]);
  for (const table of tables) if (!openSeats(table)) options.push([table.id, tableInWords(table)]);
  if (options.every(([id]) => id !== shown)) options.push([shown, t("club.screen.ended")]);

  function show(id: string | null) {
    const isTournament = tournaments.some((each) => each.id === id);
    const what =
      id === STANDINGS ? { standings: true } : isTournament ? { tournament: id } : { table: id };
    feed.act({ action: "show", screen: screen.id, ...what }).catch(toastError);
  }

  return (
    <div class="field-and-button">
      <Select
        label={t("club.screen.shows", { number })}
        value={shown}
        options={options}
        onChange={show}
      />
      <Button
        icon="trash"
        label={t("club.screen.remove", { number })}
        onClick={() => feed.act({ action: "remove_screen", screen: screen.id })}
      />
    </div>
  );
}
