/** Starts the parlour in a worker, and the same page as a server has. */
import "../../web/src/main";
import { effect } from "@preact/signals";
import { render } from "preact";
import { loadWords } from "../../web/src/words";
import { install } from "./install";
import { catchLinks } from "./links";
import { rememberOpening } from "./network";
import { start, stop, trouble } from "./parlour";
import { Start } from "./Start";
import "./pocket.css";

// Losing the network changes nothing here.
addEventListener("offline", (event) => event.stopImmediatePropagation(), { capture: true });
catchLinks();
void loadWords("pocket");
render(<Start />, document.body.appendChild(document.createElement("div")));
// An open dialog would stay in front of the message, and the page would go on asking.
effect(() => void (trouble.value && render(null, document.getElementById("page") as HTMLElement)));

async function open(): Promise<void> {
  await install().catch(console.warn);
  await start();
  // The first screen may have been drawn from the answers of last time. This has it ask again.
  document.dispatchEvent(new Event("visibilitychange"));
  document.addEventListener("visibilitychange", () => document.hidden && rememberOpening());
  await rememberOpening();
  await navigator.storage?.persist?.();
}

open().catch((error) => {
  console.error(error);
  stop("failed");
});
