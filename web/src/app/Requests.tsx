import { useEffect } from "preact/hooks";
import { useLoad } from "../design/useLoad";
import { followInboxes, inbox, ownersInbox } from "../device/inbox";
import { loadWords } from "../words";

/** Whoever can answer a request is asked on any screen. The code for that loads when one comes. */
export function Requests() {
  useEffect(followInboxes, []);
  const isAsked = [inbox, ownersInbox].some(({ value }) => value?.to_answer.length);
  return isAsked ? <Loaded /> : null;
}

function Loaded() {
  const { value } = useLoad(async () => {
    const [{ Banner }] = await Promise.all([
      import("../screens/inbox/Banner"),
      loadWords("people"),
    ]);
    return <Banner />;
  }, []);
  return value ?? null;
}
