import type { ComponentChildren } from "preact";
import { Icon } from "../design/Icon";

/** A rule in pictures: this leads to that. */
export function Rebus({ given, gives }: { given: ComponentChildren; gives: ComponentChildren }) {
  return (
    <span class="rebus" aria-hidden="true">
      {given}
      <Icon name="next" />
      {gives}
    </span>
  );
}
