/** A television has nobody at its controls, so time does what a person would. */
import { useEffect } from "preact/hooks";
import { ApiError, get } from "../../api/client";

const RETRY_MS = 5000;

/** Calls `then` once `due` has held the same truthy value for that long. */
export function useAfter(ms: number, due: unknown, then: () => void): void {
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(then, ms);
    return () => clearTimeout(timer);
  }, [due]);
}

/**
 * Loads again after each failure. If what failed was a part of the page itself, as after an upgrade
 * of the parlour, only a reload brings it. That waits until the server answers.
 */
export function useRetry({ error, retry }: { error?: unknown; retry: () => void }): void {
  const reload = () => get("/api/parlour").then(() => location.reload(), retry);
  useAfter(RETRY_MS, error, error instanceof ApiError ? retry : reload);
}
