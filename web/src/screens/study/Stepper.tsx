import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Button } from "../../design/Button";
import type { IconName } from "../../design/Icon";
import { t } from "../../words";

interface Props {
  /** How many steps have been taken, of `length`. */
  at: number;
  length: number;
  onGo: (at: number) => void;
  children?: ComponentChildren;
}

const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Goes back and forth through a game, with the arrow keys too. */
export function Stepper({ at, length, onGo, children }: Props) {
  const reaches = (to: number) => to !== at && to >= 0 && to <= length;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const to = at + (KEYS[event.key] ?? 0);
      const busy = (event.target as Element).closest("input, select, textarea, dialog");
      if (!busy && !event.altKey && !event.metaKey && reaches(to)) onGo(to);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  const button = (icon: IconName, to: number) => (
    <Button
      icon={icon}
      label={t(`study.go.${icon}`)}
      aria-disabled={!reaches(to)}
      onClick={() => reaches(to) && onGo(to)}
    />
  );
  return (
    <div class="stepper" data-repeats>
      {button("first", 0)}
      {button("previous", at - 1)}
      {button("next", at + 1)}
      {button("last", length)}
      {children}
    </div>
  );
}
