import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  title: string;
  /** How things stand inside, in a few words. */
  summary: string;
  children: ComponentChildren;
}

/** A card that opens to show more. */
export function Fold({ icon, title, summary, children }: Props) {
  return (
    <details class="card fold">
      <summary>
        <Icon name={icon} />
        <span>
          <strong>{title}</strong>
          <span class="soft small">{summary}</span>
        </span>
        <Icon name="next" />
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}
