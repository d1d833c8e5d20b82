import type { ComponentChildren } from "preact";
import { useBusy } from "./useBusy";

interface Props {
  /** While its promise is pending the form cannot be sent again. A failure is shown as a toast. */
  onSubmit: () => unknown;
  id?: string;
  class?: string;
  children: ComponentChildren;
}

export function Form({ onSubmit, ...rest }: Props) {
  const [busy, run] = useBusy();
  function submit(event: Event) {
    event.preventDefault();
    run(onSubmit);
  }
  return <form {...rest} aria-busy={busy || undefined} onSubmit={submit} />;
}
