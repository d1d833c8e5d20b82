/** Setting up a position, by hand or as text, and the rules for it. */
import { useState } from "preact/hooks";
import { post, reasonOf } from "../../api/client";
import type { Frame, Played } from "../../api/types";
import { Button } from "../../design/Button";
import { Field } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { say, t } from "../../words";
import { RulesEditor } from "../lobby/RulesEditor";
import type { Studied } from "../study/studied";
import { asPosition, BLANK, type Study } from "./study";

interface Props extends Studied {
  from: Study;
  frame: Frame;
  /** With nothing, if the board is to stay as it was. */
  onDone: (study?: Study) => void;
}

export function SettingUp({ info, setUp, from, frame, onDone }: Props) {
  const [draft, setDraft] = useState(from);
  const played = (study: Study) => post<Played>("/api/positions", asPosition(info.name, study));
  const start = useLoad(() => played({ ...BLANK, rules: draft.rules }), [draft.rules]);
  const tried = useLoad(() => played(draft).then(() => draft), [draft]);
  const { board } = start.value ?? frame;
  const position = draft.position ?? setUp.positionOf(board);
  const place = (position: string | null) => setDraft({ ...draft, position });
  const finish = (event: Event) => {
    event.preventDefault();
    played(draft).then(() => onDone(draft), tried.retry);
  };
  return (
    <>
      <div class="study-board">
        <setUp.Editor board={board} position={position} onChange={place} />
      </div>
      <form class="study-notes stack" onSubmit={finish}>
        <Field label={t("study.position")}>
          <input
            value={position}
            spellcheck={false}
            autocapitalize="characters"
            onInput={(event) => place(event.currentTarget.value)}
          />
        </Field>
        {!!tried.error && (
          <p class="notice bad" role="alert">
            {say(reasonOf(tried.error))}
          </p>
        )}
        <div class="row tools">
          <Button type="submit" kind="primary" icon="check" aria-disabled={!!tried.error}>
            {t("study.analyse")}
          </Button>
          <Button onClick={() => place(null)}>{t("study.start_position")}</Button>
          <Button onClick={() => onDone()}>{t("page.cancel")}</Button>
        </div>
      </form>
      <RulesEditor
        info={info}
        rules={draft.rules}
        onChange={(rules) => setDraft({ ...draft, rules })}
      />
    </>
  );
}
