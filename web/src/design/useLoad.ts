import { useEffect, useState } from "preact/hooks";

interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/**
 * Runs `load` when `inputs` change. The last value stays until the next one comes. A slow `load`
 * can ask whether its answer is still wanted.
 */
export function useLoad<T>(
  load: (isCurrent: () => boolean) => Promise<T>,
  inputs: unknown[],
): Loaded<T> & { retry: () => void } {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let current = true;
    load(() => current).then(
      (value) => current && setLoaded({ value }),
      (error) => current && setLoaded(({ value }) => ({ value, error })),
    );
    return () => {
      current = false;
    };
  }, [...inputs, attempt]);
  return { ...loaded, retry: () => setAttempt((count) => count + 1) };
}
