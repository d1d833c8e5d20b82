import { effect } from "@preact/signals";
import { render } from "preact";
import { beforeRefusal } from "./api/client";
import { IS_POCKET } from "./api/edition";
import { App } from "./app/App";
import { followPushSetting } from "./app/push";
import { guardAgainstRepeats } from "./design/guard";
import { settleOnAddress } from "./device/localName";
import { acceptOwnersLinks } from "./device/owner";
import { duration, media, settings } from "./device/settings";
import { prepareBrowser } from "./old-browsers/start";
import { sendLeftovers } from "./screens/planilla/leftovers";
import { language, loadWords, loadWordsOf } from "./words";

beforeRefusal(loadWordsOf);
guardAgainstRepeats();
acceptOwnersLinks();

const root = document.documentElement;
const systemIsDark = media("(prefers-color-scheme: dark)");

effect(() => {
  const { theme, largeText, boldLook } = settings.value;
  root.classList.toggle("large-text", largeText);
  root.classList.toggle("bold-look", boldLook);
  root.dataset.theme = theme === "auto" ? (systemIsDark.value ? "dark" : "light") : theme;
  root.style.setProperty("--tempo", String(duration(1)));
  const bar = document.querySelector("meta[name=theme-color]");
  bar?.setAttribute("content", getComputedStyle(root).backgroundColor);
});

effect(() => {
  root.lang = language();
});

// This reads the chosen language, so it runs again when that changes.
effect(() => void loadWords("core", "page").catch(() => {}));

Promise.all([prepareBrowser(), loadWords().catch(() => {})]).then(async ([canRun]) => {
  if (!canRun) return;
  if (!IS_POCKET) await settleOnAddress();
  render(<App />, document.getElementById("page") as HTMLElement);
  followPushSetting();
  sendLeftovers().catch(() => {});
});
