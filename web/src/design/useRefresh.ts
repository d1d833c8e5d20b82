import { useEffect } from "preact/hooks";

/** Calls `refresh` every so often while the page is in sight, and when it comes back into it. */
export function useRefresh(refresh: () => unknown, everyMs: number): void {
  useEffect(() => {
    // What is on show stays there through a failure.
    const run = () => document.hidden || Promise.resolve(refresh()).catch(() => {});
    const timer = setInterval(run, everyMs);
    document.addEventListener("visibilitychange", run);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", run);
    };
  }, []);
}
