import { useEffect } from "preact/hooks";
import type { Feed, Versioned } from "../api/feed";
import { useLoad } from "./useLoad";

type Followed = Pick<Feed<Versioned>, "connect" | "close" | "rewound">;

/** Loads a screen that has a `feed`, follows it, and loads it again if the server is restored. */
export function useFeed<Loaded extends { feed: Followed }>(
  load: () => Promise<Loaded>,
  inputs: unknown[],
) {
  const { value, error, retry } = useLoad(load, inputs);
  const feed = value?.feed;
  const rewound = feed?.rewound.value;
  useEffect(() => {
    feed?.connect();
    return () => feed?.close();
  }, [feed]);
  useEffect(() => {
    if (rewound) retry();
  }, [rewound]);
  return { value: rewound ? undefined : value, error, retry };
}
