/** A link to hand to someone: its QR code, its text, and buttons to copy or send it. */
import { useRef } from "preact/hooks";
import { getParlour, post } from "../api/client";
import { t } from "../words";
import { Button } from "./Button";
import { Failure, Waiting } from "./States";
import { toast } from "./Toasts";
import { useLoad } from "./useLoad";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const QUIET_ZONE = 3;

async function invitation(path: string) {
  const { public_url } = await getParlour();
  const url = (public_url ?? location.origin).replace(/\/$/, "") + path;
  if (LOOPBACK.test(new URL(url).hostname)) return { url, rows: null };
  return { url, ...(await post<{ rows: string[] }>("/api/qr", { text: url })) };
}

export function Share({ path }: { path: string }) {
  const { value, error, retry } = useLoad(() => invitation(path), [path]);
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
      {rows ? (
        <Qr rows={rows} />
      ) : (
        <p class="notice">
          {t("page.share.loopback")} <code>sobretaula serve --lan</code>
        </p>
      )}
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

function Qr({ rows }: { rows: string[] }) {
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
