import { useState } from "preact/hooks";
import { getParlour } from "../api/client";
import { Button } from "./Button";
import { Form } from "./Form";
import { Field } from "./fields";
import { useLoad } from "./useLoad";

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
  const longest = useLoad(getParlour, []).value?.limits.name;
  const value = typed ?? name;
  return (
    <Form class={large ? "stack" : "field-and-button"} onSubmit={() => onSubmit(value.trim())}>
      <Field label={label}>
        <input
          required
          pattern=".*\S.*"
          value={value}
          maxLength={longest}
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
