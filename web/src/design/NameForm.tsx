import { useState } from "preact/hooks";
import { LONGEST } from "../api/limits";
import { Button } from "./Button";
import { Form } from "./Form";
import { Field } from "./fields";

interface Props {
  label: string;
  /** What the field holds until something is typed. */
  name?: string;
  /** What the button says. */
  action: string;
  large?: boolean;
  onSubmit: (name: string) => unknown;
}

/** Asks for one person's name. */
export function NameForm({ label, name = "", action, large, onSubmit }: Props) {
  const [typed, setTyped] = useState<string>();
  const value = typed ?? name;
  return (
    <Form class={large ? "stack" : "field-and-button"} onSubmit={() => onSubmit(value.trim())}>
      <Field label={label}>
        <input
          required
          pattern=".*\S.*"
          value={value}
          maxLength={LONGEST.name}
          autocomplete="given-name"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <Button type="submit" kind="primary" class={large ? "large" : undefined}>
        {action}
      </Button>
    </Form>
  );
}
