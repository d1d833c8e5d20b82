/** A link to hand to someone: its QR code, its text, and buttons to copy or send it. */
import { useRef } from "preact/hooks";
import { get, post } from "../api/client";
import type { Parlour } from "../api/types";
import { asOwner, ownerKey } from "../device/owner";
import { t } from "../words";
import { Button, LinkButton } from "./Button";
import { Failure, Waiting } from "./States";
import { toast } from "./Toasts";
import { useLoad } from "./useLoad";

export const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const QUIET_ZONE = 3;
/** The most that the server makes a code of. A longer link is only copied or sent. */
const QR_LENGTH = 400;

export async function invitation(path: string, origin?: string) {
  // The owner's switches change the address, so it is asked for each time.
  const address = origin ?? (await get<Parlour>("/api/parlour")).public_url;
  const url = (address ?? location.origin).replace(/\/$/, "") + path;
  if (LOOPBACK.test(new URL(url).hostname)) return { url, rows: null };
  if (url.length > QR_LENGTH) return { url, rows: [] };
  return { url, ...(await post<{ rows: string[] }>("/api/qr", { text: url })) };
}

/** The link begins with `origin`, or else with the parlour's address for invitations. */
export function Share({ path, origin }: { path: string; origin?: string }) {
  const { value, error, retry } = useLoad(() => invitation(path, origin), [path, origin]);
  const box = useRef<HTMLInputElement>(null);
  if (!value) return error ? <Failure error={error} retry={retry} /> : <Waiting />;
  const { url, rows } = value;

  async function copy() {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // Plain HTTP has no clipboard object.
      if (!document.execCommand("copy")) return toast(t("page.share.copy_by_hand"), "copy");
    }
    toast(t("page.share.copied"));
  }

  return (
    <div class="share">
      {rows ? rows.length > 0 && <Qr rows={rows} /> : <OnlyHere onOpened={retry} />}
      <input
        ref={box}
        readOnly
        value={url}
        aria-label={t("page.share.link")}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="row">
        <Button icon="copy" onClick={copy}>
          {t("page.share.copy")}
        </Button>
        {"share" in navigator && (
          <Button icon="share" onClick={() => navigator.share({ url }).catch(() => {})}>
            {t("page.share.send")}
          </Button>
        )}
      </div>
    </div>
  );
}

function OnlyHere({ onOpened }: { onOpened: () => void }) {
  async function letPhonesIn() {
    const { phones } = await asOwner("PUT", "/phones", { on: true });
    if (phones.url) onOpened();
    else toast(t("parlour.phones.no_network"), "offline");
  }
  return (
    <div class="notice stack">
      <p>
        {t("page.share.loopback")} {t(ownerKey.value ? "parlour.invite.owner" : "parlour.invite")}
      </p>
      <div class="row">
        {ownerKey.value && (
          <Button kind="primary" onClick={letPhonesIn}>
            {t("parlour.phones.switch")}
          </Button>
        )}
        <LinkButton href="/parlour">{t("parlour.title")}</LinkButton>
      </div>
    </div>
  );
}

export function Qr({ rows }: { rows: string[] }) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return (
    <svg
      class="qr"
      viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`}
      role="img"
      aria-label={t("page.share.qr")}
    >
      <path d={runs.join("")} />
    </svg>
  );
}
