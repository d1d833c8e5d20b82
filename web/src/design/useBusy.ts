import { useRef, useState } from "preact/hooks";
import { toastError } from "./Toasts";

/** Runs one task at a time: while a task's promise is pending, others are dropped. */
export function useBusy(): [busy: boolean, run: (task: () => unknown) => void] {
  const [busy, setBusy] = useState(false);
  // A second press may come before the next render.
  const running = useRef(false);
  function mark(value: boolean): void {
    running.current = value;
    setBusy(value);
  }
  function run(task: () => unknown): void {
    if (running.current) return;
    const result = task();
    if (!(result instanceof Promise)) return;
    mark(true);
    result.catch(toastError).finally(() => mark(false));
  }
  return [busy, run];
}
