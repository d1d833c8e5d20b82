/** What a device is asked when it opens the link that another has made. */
import { useState } from "preact/hooks";
import { post, sendWithRetry } from "../../api/client";
import { Switch } from "../../design/fields";
import { OneTimeLink } from "../../design/OneTimeLink";
import { toast } from "../../design/Toasts";
import { me, myName, refreshMe } from "../../device/me";
import { t } from "../../words";

export function LinkQuestion() {
  const [choice, setChoice] = useState<boolean>();
  const present = myName.value;
  // Under another name, this device's games are probably someone else's.
  const merges = (name: string) => me.value !== null && (choice ?? (!present || present === name));

  const question = (name: string) => (
    <>
      <p>{name ? t("me.claim.question", { name }) : t("me.claim.unnamed")}</p>
      {me.value && <Switch label={t("me.claim.merge")} value={merges(name)} onChange={setChoice} />}
      {me.value && !merges(name) && <p class="notice small">{t("me.claim.leaves")}</p>}
    </>
  );
  return (
    <OneTimeLink
      kind="link"
      title={t("me.claim")}
      preview={(code) => post("/api/me/link/preview", { code })}
      question={question}
      action={t("me.claim.confirm")}
      spend={async ({ code, id, name }) => {
        await sendWithRetry("/api/me/claim", { code, id, merge: merges(name) });
        await refreshMe();
        toast(t("me.link.done"));
      }}
    />
  );
}
