/**
 * A link that works once, such as `/t/ID#seat=CODE`. It asks before it is spent, since a messaging
 * app may have opened it in a browser of its own, and it can be tried again after a failure.
 */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, randomId, reasonOf } from "../api/client";
import { dropHash, fromHash } from "../device/router";
import { isObject, stored } from "../device/stored";
import { say, t } from "../words";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Waiting } from "./States";
import { useLoad } from "./useLoad";

interface Attempt {
  code: string;
  /** The server may have spent the code on this id, and then it answers only to it. */
  id: string;
  name: string;
}

const attempt = stored("link", (found) => (isObject(found) ? (found as unknown as Attempt) : null));

interface Props {
  /** What comes between the `#` and the `=`. */
  kind: string;
  title: string;
  /** Whose link it is. This spends nothing. */
  preview: (code: string) => Promise<{ name: string }>;
  question: (name: string) => ComponentChildren;
  /** What the button that spends it says. */
  action: string;
  spend: (attempt: Attempt) => Promise<void>;
}

export function OneTimeLink(props: Props) {
  const [code, setCode] = useState(fromHash(props.kind));
  useEffect(() => {
    const read = () => setCode(fromHash(props.kind));
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  function close() {
    dropHash();
    setCode(null);
  }
  return code ? <Question key={code} {...props} code={code} onClose={close} /> : null;
}

function Question(props: Props & { code: string; onClose: () => void }) {
  const { code, onClose } = props;
  const [failure, setFailure] = useState<unknown>();
  const { value, error, retry } = useLoad(async (): Promise<Attempt> => {
    if (attempt.value?.code === code) return attempt.value;
    return { code, id: randomId(), name: (await props.preview(code)).name };
  }, []);

  async function spend(chosen: Attempt) {
    attempt.update(() => chosen);
    try {
      await props.spend(chosen);
      attempt.update(() => null);
      onClose();
    } catch (refusal) {
      setFailure(refusal);
    }
  }

  const problem = failure ?? error;
  const isDead = problem instanceof ApiError && [403, 404].includes(problem.status);
  const footer = (
    <>
      <Button onClick={onClose}>{t(isDead ? "page.close" : "page.link.not_now")}</Button>
      {!isDead && (value || error) && (
        <Button kind="primary" onClick={() => (value ? spend(value) : retry())}>
          {problem ? t("page.retry") : props.action}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={props.title} onClose={onClose} footer={footer}>
      <div class="stack">
        {!value && !error && <Waiting />}
        {value && !isDead && props.question(value.name)}
        {value && !isDead && <p class="soft small">{t("page.link.once")}</p>}
        {problem !== undefined && (
          <p class="notice bad" role="alert">
            {say(reasonOf(problem))}
          </p>
        )}
      </div>
    </Dialog>
  );
}
