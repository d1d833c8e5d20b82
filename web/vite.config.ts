import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { oldBrowsers } from "./plugins/old-browsers/index.ts";

/** Vite lists the licences of bundled code, but not of a font that only a style sheet names. */
function fontLicence(): Plugin {
  return {
    name: "font-licence",
    generateBundle() {
      const licence = new URL("node_modules/@fontsource/young-serif/LICENSE", import.meta.url);
      this.emitFile({ type: "asset", fileName: "font-licence.txt", source: readFileSync(licence) });
    },
  };
}

export default defineConfig({
  plugins: [fontLicence(), oldBrowsers()],
  build: {
    outDir: "../src/sobretaula/server/page",
    emptyOutDir: true,
    license: { fileName: "licences.txt" },
    modulePreload: { polyfill: false },
  },
  server: {
    fs: { allow: [".", "../src/sobretaula"] },
    proxy: { "/api": { target: "http://localhost:8642", ws: true } },
  },
  test: { pool: "threads", maxWorkers: 1 },
});
