import { useEffect, useState } from "preact/hooks";
import { post } from "../../api/client";
import type { Me } from "../../api/types";
import { Button } from "../../design/Button";
import { Confirm, Dialog } from "../../design/Dialog";
import { Icon } from "../../design/Icon";
import { Share } from "../../design/Share";
import { toast } from "../../design/Toasts";
import { changeMe } from "../../device/me";
import { t } from "../../words";
import { ago } from "../../words/time";

type Device = Me["devices"][number];

const labelOf = (device: Device) => device.label || t("me.device.unknown");

export function Devices({ devices }: { devices: Device[] }) {
  const [link, setLink] = useState<{ code: string; devices: number } | null>(null);
  const [removing, setRemoving] = useState<Device | null>(null);
  const hasArrived = link !== null && devices.length > link.devices;
  useEffect(() => {
    if (!hasArrived) return;
    setLink(null);
    toast(t("me.link.done"));
  }, [hasArrived]);

  async function makeLink() {
    const { code } = await post<{ code: string }>("/api/me/link", {});
    setLink({ code, devices: devices.length });
  }

  return (
    <section class="card stack">
      <h2>{t("me.devices")}</h2>
      <ul class="bare-list devices">
        {devices.map((device) => (
          <li key={device.id}>
            <Icon name="device" />
            <span>
              <strong>{labelOf(device)}</strong>
              <span class="soft small">
                {device.current
                  ? t("me.device.this")
                  : t("me.device.seen", { when: ago(device.seen) })}
              </span>
            </span>
            {/* Without any device, nobody could ever be this person again. */}
            {devices.length > 1 && (
              <Button
                kind="quiet"
                icon="trash"
                label={t("me.device.remove", { device: labelOf(device) })}
                onClick={() => setRemoving(device)}
              />
            )}
          </li>
        ))}
      </ul>
      <Button icon="link" onClick={makeLink}>
        {t("me.link")}
      </Button>
      {link && (
        <Dialog title={t("me.link")} onClose={() => setLink(null)}>
          <div class="stack">
            <p>{t("me.link.how")}</p>
            <Share path={`/me#link=${link.code}`} />
          </div>
        </Dialog>
      )}
      {removing && (
        <Confirm
          title={t("me.device.remove", { device: labelOf(removing) })}
          text={t(removing.current ? "me.device.remove.this" : "me.device.remove.other")}
          action={t("me.device.remove.confirm")}
          onConfirm={() => changeMe("DELETE", `/devices/${removing.id}`)}
          onClose={() => setRemoving(null)}
        />
      )}
    </section>
  );
}
