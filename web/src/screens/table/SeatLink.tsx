/** What a device is asked when it opens the link to a seat. */
import { useState } from "preact/hooks";
import { post } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Field } from "../../design/fields";
import { OneTimeLink } from "../../design/OneTimeLink";
import { toast } from "../../design/Toasts";
import { myName } from "../../device/me";
import { t } from "../../words";
import type { TableFeed } from "./feed";

export function SeatLink({ feed }: { feed: TableFeed }) {
  const [typed, setTyped] = useState<string>();
  const question = (player: string) => (
    <>
      <p>{t("seat.claim.question", { player })}</p>
      {!myName.value && (
        <Field label={t("seat.claim.name")}>
          <input
            value={typed ?? player}
            maxLength={LONGEST.name}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
      )}
    </>
  );
  return (
    <OneTimeLink
      kind="seat"
      title={t("seat.claim")}
      preview={(code) => post(`${feed.path}/claim/preview`, { code })}
      question={question}
      action={t("seat.claim.confirm")}
      spend={async ({ code, id, name }) => {
        await feed.claim(code, id, typed?.trim() === name ? "" : (typed?.trim() ?? ""));
        toast(t("seat.claimed"));
      }}
    />
  );
}
