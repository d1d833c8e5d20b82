/** "This parlour": the panel of whoever runs it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { Message } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useRefresh } from "../../design/useRefresh";
import { asOwner, ownerKey } from "../../device/owner";
import { say, t } from "../../words";
import { ago } from "../../words/time";
import { FriendsFarAway, Phones } from "./Access";
import { type KeptBackup, type Panel, type PartProps, restore } from "./api";
import { Backups } from "./Backups";
import { Endgames } from "./Endgames";
import { Hosts } from "./Hosts";
import { People } from "./People";
import "./parlour.css";

const REFRESH_MS = 2000;

export function ParlourPage() {
  const [phase, setPhase] = useState<"open" | "restoring" | "stopped">("open");

  async function restoreAndReload(backup: File | KeptBackup) {
    setPhase("restoring");
    try {
      await restore(backup);
      // Whatever else this page remembers may be from after the backup.
      scrollTo(0, 0);
      location.reload();
    } catch (error) {
      setPhase("open");
      toastError(error);
    }
  }

  async function stop() {
    await asOwner("POST", "/stop");
    setPhase("stopped");
  }

  return (
    <Page title={t("parlour.title")} class="parlour">
      {phase === "open" && <Controls onRestore={restoreAndReload} onStop={stop} />}
      {phase === "restoring" && <Waiting text={t("parlour.backups.restoring")} />}
      {phase === "stopped" && (
        <Empty icon="home" title={t("parlour.stopped")} text={t("parlour.stopped.about")} />
      )}
    </Page>
  );
}

interface Props {
  onRestore: (backup: File | KeptBackup) => unknown;
  onStop: () => unknown;
}

function Controls({ onRestore, onStop }: Props) {
  const { panel, error, change } = usePanel();
  const [stopping, setStopping] = useState(false);
  if (error instanceof ApiError && (error.status === 401 || error.status === 403))
    return <Empty icon="shield" title={t("parlour.locked")} text={t("parlour.locked.about")} />;
  if (!panel) return error ? <Failure error={error} /> : <Waiting />;
  return (
    <div class="stack">
      {error !== undefined && <p class="notice bad">{t("page.error.unreachable")}</p>}
      <Notices panel={panel} />
      <Phones panel={panel} change={change} />
      <FriendsFarAway panel={panel} change={change} />
      <Backups panel={panel} change={change} onRestore={onRestore} />
      <People />
      <Hosts />
      <Endgames panel={panel} change={change} />
      <div class="row">
        <Button icon="close" onClick={() => setStopping(true)}>
          {t("parlour.stop")}
        </Button>
      </div>
      {stopping && (
        <Confirm
          title={t("parlour.stop.question")}
          text={t("parlour.stop.about")}
          action={t("parlour.stop")}
          onConfirm={onStop}
          onClose={() => setStopping(false)}
        />
      )}
    </div>
  );
}

function Notices({ panel }: { panel: Panel }) {
  return (
    <div class="stack notices" role="status">
      {panel.refusal && <p class="notice bad">{say(panel.refusal as Message)}</p>}
      {[...panel.notices].reverse().map(({ at, says }) => (
        <p key={at} class="notice">
          {say(says as Message)} <span class="small">({ago(at)})</span>
        </p>
      ))}
    </div>
  );
}

/** The panel, kept current. An answer that a later request has overtaken is dropped. */
function usePanel(): { panel?: Panel; error?: unknown; change: PartProps["change"] } {
  const [state, setState] = useState<{ panel?: Panel; error?: unknown }>({});
  const requests = useRef({ sent: 0, shown: 0 }).current;

  async function change(method: string, path: string, body?: object) {
    const number = ++requests.sent;
    const panel = await asOwner(method, path, body);
    if (method === "GET" && number <= requests.shown) return;
    requests.shown = method === "GET" ? number : requests.sent;
    setState({ panel });
  }

  const refresh = () =>
    change("GET", "").catch((error) => setState(({ panel }) => ({ panel, error })));
  useEffect(() => void refresh(), [ownerKey.value]);
  useRefresh(() => ownerKey.value && refresh(), REFRESH_MS);

  return { ...state, change };
}
