/**
 * Builds the page for Safari 15 and Chrome 87 too. Each style sheet gets a twin in older CSS,
 * which `src/old-browsers` swaps in. A browser that is older still is shown a notice.
 */
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { inOlderCss } from "./css.ts";

export const OLDEST = { chrome: 87, safari: 15 };
/** Those that have all that `needsHelp` in `src/old-browsers/start.ts` asks for. */
const RECENT = ["chrome111", "firefox121", "safari16.4"];

export function oldBrowsers(): Plugin {
  const target = Object.entries(OLDEST).map(([name, version]) => `${name}${version}`);
  return {
    name: "old-browsers",
    config: () => ({ build: { target, cssTarget: RECENT } }),
    transformIndexHtml: () => [
      { tag: "div", attrs: { id: "too-old", hidden: true }, children: notices(), injectTo: "body" },
    ],
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        for (const file of Object.values(bundle)) {
          if (file.type !== "asset" || !file.fileName.endsWith(".css")) continue;
          const source = await inOlderCss(`${file.source}`, OLDEST);
          this.emitFile({ type: "asset", fileName: twinOf(file.fileName), source });
        }
      },
    },
  };
}

const twinOf = (name: string) => name.replace(/css$/, "old.css");

/** In every language, since no script can be counted on to choose one. */
function notices() {
  return ["ca", "es", "en"].map((lang) => ({
    tag: "p",
    attrs: { lang },
    children: sentence("page.too_old", lang),
  }));
}

function sentence(key: string, lang: string): string {
  const [section, name = ""] = key.split(".");
  const file = new URL(`../../../src/sobretaula/locales/${lang}/${section}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"))[name];
}
