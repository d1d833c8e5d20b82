/** Keeping a set of house rules under a name, and forgetting it. */

import { useState } from "preact/hooks";
import { post } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { Field } from "../../design/fields";
import { toast, toastError } from "../../design/Toasts";
import { useBusy } from "../../design/useBusy";
import { t } from "../../words";
import { forgetRules, type SavedRules, savedRules, saveRules } from "./houseRules";

/** `players` is a number that the rules should be able to seat. */
export function Save({ game, rules, players }: { game: string; rules: Rules; players: number }) {
  const [typed, setTyped] = useState("");
  const [replacing, setReplacing] = useState<SavedRules | null>(null);
  const [busy, run] = useBusy();
  const name = typed.trim();

  async function keep(entry: SavedRules) {
    await saveRules(entry);
    toast(t("page.rules.saved"));
  }

  async function save() {
    if (!name) return;
    // The server refuses to start a game under rules that cannot be played.
    await post("/api/positions", { game, rules, players });
    const isNamesake = (other: SavedRules) =>
      other.game === game && other.name.toLowerCase() === name.toLowerCase();
    const namesake = savedRules.value.find(isNamesake);
    if (namesake) setReplacing({ ...namesake, rules });
    else await keep({ game, name, rules });
  }

  // Not a form of its own: it may stand inside one.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    run(save);
  }

  return (
    <div class="save-rules">
      <Field label={t("page.rules.save_as")}>
        <input
          value={typed}
          maxLength={LONGEST.name}
          placeholder={t("page.rules.name_example")}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </Field>
      <Button disabled={!name} aria-busy={busy} onClick={() => run(save)}>
        {t("page.rules.save")}
      </Button>
      {replacing && (
        <Confirm
          title={t("new_game.rules.replace.title", { name: replacing.name })}
          text={t("new_game.rules.replace.text")}
          action={t("new_game.rules.replace")}
          onConfirm={() => keep(replacing).catch(toastError)}
          onClose={() => setReplacing(null)}
        />
      )}
    </div>
  );
}

/** Forgets the saved set that is in force, if there is one, and can bring the last one back. */
export function Forget({ entry }: { entry?: SavedRules }) {
  const [forgotten, setForgotten] = useState<SavedRules | null>(null);
  const isTaken = savedRules.value.some(
    ({ game, name }) => game === forgotten?.game && name === forgotten.name,
  );
  async function forget(gone: SavedRules) {
    await forgetRules(gone);
    setForgotten(gone);
  }
  return (
    <>
      {entry && (
        <Button kind="quiet" class="forget" icon="trash" onClick={() => forget(entry)}>
          {t("page.rules.forget")}
        </Button>
      )}
      {forgotten && !isTaken && (
        <p class="notice forgotten" role="status">
          {t("new_game.rules.forgotten", { name: forgotten.name })}
          <Button icon="undo" onClick={() => saveRules(forgotten)}>
            {t("new_game.rules.undo")}
          </Button>
        </p>
      )}
    </>
  );
}
