/** Notifications. Android shows them only through a service worker, so all go through one. */
import { IS_POCKET } from "../api/edition";
import { settings } from "./settings";

export const canNotify = !IS_POCKET && "Notification" in globalThis && "serviceWorker" in navigator;

/** Asks the browser's leave, and answers whether it was given. */
export async function allowNotifications(): Promise<boolean> {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await navigator.serviceWorker.register("/notifications.js");
  return true;
}

/** Only while the page is out of sight. Tapping it comes back to this address. */
export function notify(title: string, body: string): void {
  if (!canNotify || !settings.value.notify || !document.hidden) return;
  if (Notification.permission !== "granted") return;
  const options = { body, icon: "/icon-192.png", tag: location.pathname };
  void navigator.serviceWorker.ready.then((worker) => worker.showNotification(title, options));
}
