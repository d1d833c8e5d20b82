/** A link's address is the parlour's, which the host does not have, so none is left to the browser. */
import { reasonOf, refusal } from "../../web/src/api/client";
import { toast } from "../../web/src/design/Toasts";
import { navigate } from "../../web/src/device/router";
import { saveFile } from "../../web/src/device/saveFile";
import { say } from "../../web/src/words";
import { fetch } from "./network";

async function download(link: HTMLAnchorElement): Promise<void> {
  const response = await fetch(link.pathname + link.search);
  if (!response.ok) throw await refusal(response.status, await response.json());
  const said = response.headers.get("Content-Disposition") ?? "";
  const name = /filename\*=utf-8''([^;]+)/i.exec(said)?.[1];
  const plainName = /filename="(.*?)"/.exec(said)?.[1] ?? link.download;
  saveFile(await response.blob(), name ? decodeURIComponent(name) : plainName);
}

function follow(event: MouseEvent): void {
  const link = event.target instanceof Element && event.target.closest("a[href^='/']");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  event.preventDefault();
  if (event.type !== "click") return;
  if (!link.pathname.startsWith("/api/")) navigate(link.href);
  else download(link).catch((error) => toast(say(reasonOf(error)), "alert"));
}

export function catchLinks(): void {
  for (const type of ["click", "auxclick", "contextmenu"] as const) addEventListener(type, follow);
}
