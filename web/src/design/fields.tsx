import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

/** A label for the one `<input>`, `<select>` or `<textarea>` inside it. */
export function Field(props: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{props.label}</span>
      {props.children}
    </label>
  );
}

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

type Options<T> = readonly (readonly [value: T, text: string])[];

export function Switch({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="switch">
      <span>{label}</span>
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
    </label>
  );
}

/** A few short choices, side by side. */
export function Segments<T>({
  label,
  value,
  options,
  onChange,
}: Control<T> & { options: Options<T> }) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Many or long choices. With `bare`, only a screen reader gets the label. */
export function Select<T>(props: Control<T> & { options: Options<T>; bare?: boolean }) {
  const { label, value, options, onChange, bare } = props;
  const select = (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => {
        const chosen = options[event.currentTarget.selectedIndex];
        if (chosen) onChange(chosen[0]);
      }}
    >
      {options.map(([, text], index) => (
        <option key={index} value={index}>
          {text}
        </option>
      ))}
    </select>
  );
  return bare ? select : <Field label={label}>{select}</Field>;
}
