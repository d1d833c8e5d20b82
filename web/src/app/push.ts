/** Web Push, which reaches a closed page. The server has it only at a lasting HTTPS address. */
import { computed, effect } from "@preact/signals";
import { get, request } from "../api/client";
import type { Schema } from "../api/types";
import { me } from "../device/me";
import { canNotify } from "../device/notify";
import { settings } from "../device/settings";
import { language } from "../words";

/** Keeps this device's subscription in step with its setting, its person and its language. */
export function followPushSetting(): void {
  if (!canNotify || location.protocol !== "https:") return;
  const wanted = computed(() => `${settings.value.notify} ${me.value?.id} ${language()}`);
  let latest = Promise.resolve();
  effect(() => {
    if (wanted.value) latest = latest.then(update).catch(() => {});
  });
}

async function update(): Promise<void> {
  const pushes = (await navigator.serviceWorker.getRegistration())?.pushManager;
  if (!pushes || !me.value) return;
  const earlier = await pushes.getSubscription();
  if (!settings.value.notify) {
    if (await earlier?.unsubscribe()) await request("DELETE", "/api/me/push");
    return;
  }
  const { key } = await get<Schema<"PushKey">>("/api/push");
  if (!key) return;
  await navigator.serviceWorker.ready;
  const subscribe = () => pushes.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await subscribe().catch(async (error) => {
    // That is how a browser refuses while it has a subscription for another parlour's key.
    if (error.name !== "InvalidStateError") throw error;
    await earlier?.unsubscribe();
    return subscribe();
  });
  const { endpoint, keys } = subscription.toJSON();
  await request("PUT", "/api/me/push", { endpoint, ...keys, language: language() });
}
