/** Founding a club: its name, and mine if I have not given it yet. */

import { useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty } from "../../design/States";
import { ensureMe, myName, refreshMe } from "../../device/me";
import { navigate } from "../../device/router";
import { t } from "../../words";
import "./club.css";

export function NewClub() {
  const [name, setName] = useState("");
  const [founder, setFounder] = useState("");
  const [isNamed] = useState(myName.value !== "");

  async function found() {
    await ensureMe(founder.trim());
    const { id } = await sendWithRetry<{ id: string }>("/api/clubs", { name });
    await refreshMe().catch(() => {});
    navigate(`/club/${id}`, { replace: true });
  }

  return (
    <Page title={t("club.new")} class="club narrow">
      <Empty icon="people" title={t("club.new.title")} text={t("club.new.about")} />
      <Form class="card stack" onSubmit={found}>
        <Field label={t("club.name")}>
          <input
            required
            pattern=".*\S.*"
            value={name}
            maxLength={LONGEST.title}
            placeholder={t("club.name.example")}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        {!isNamed && (
          <Field label={t("club.your_name")}>
            <input
              required
              pattern=".*\S.*"
              value={founder}
              maxLength={LONGEST.name}
              autocomplete="given-name"
              onInput={(event) => setFounder(event.currentTarget.value)}
            />
          </Field>
        )}
        <Button type="submit" kind="primary" class="large">
          {t("club.new.start")}
        </Button>
      </Form>
      <p class="soft small">{t("club.new.joining")}</p>
    </Page>
  );
}
