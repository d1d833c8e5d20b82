import { useState } from "preact/hooks";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { t } from "../../words";

interface Props {
  title: string;
  name?: string;
  onName: (name: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks what a collection is called. */
export function NameDialog({ title, name = "", onName, onClose }: Props) {
  const [typed, setTyped] = useState(name);
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="field-and-button" onSubmit={() => onName(typed.trim()).then(onClose)}>
        <Field label={t("collections.name")}>
          <input
            required
            pattern=".*\S.*"
            value={typed}
            maxLength={LONGEST.title}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </Field>
        <Button type="submit" kind="primary">
          {t("study.done")}
        </Button>
      </Form>
    </Dialog>
  );
}
