/** A television has nobody at its controls, so time does what a person would. */
import { useEffect } from "preact/hooks";

const RETRY_MS = 5000;

/** Calls `then` once `due` has held the same truthy value for that long. */
export function useAfter(ms: number, due: unknown, then: () => void): void {
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(then, ms);
    return () => clearTimeout(timer);
  }, [due]);
}

/** Loads again after each failure. */
export function useRetry({ error, retry }: { error?: unknown; retry: () => void }): void {
  useAfter(RETRY_MS, error, retry);
}
