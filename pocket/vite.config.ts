/** The served page, with another first script and with four of the browser's globals replaced. */
import { fileURLToPath } from "node:url";
import type { UserConfig } from "vite";
import served from "../web/vite.config.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const [network, address] = [here("web/network.ts"), here("web/address.ts")];

export default {
  ...served,
  root: here("../web"),
  base: "./",
  mode: "pocket",
  resolve: {
    dedupe: ["preact", "@preact/signals"],
    alias: {
      "/src/main.tsx": here("web/main.tsx"),
      "../screens/parlour/ParlourPage": here("web/DevicePage.tsx"),
    },
  },
  build: {
    ...served.build,
    rolldownOptions: {
      transform: {
        inject: {
          fetch: [network, "fetch"],
          WebSocket: [network, "WebSocket"],
          location: [address, "location"],
          history: [address, "history"],
        },
      },
    },
  },
  worker: {
    format: "es",
    rolldownOptions: {
      output: {
        entryFileNames: ({ name }) =>
          name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js",
      },
    },
  },
} satisfies UserConfig;
