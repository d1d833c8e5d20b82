/** What the page uses, and Safari 15 or Chrome 87 lacks. Recent browsers never load this. */
import "core-js/modules/es.array.at";
import "core-js/modules/es.array.find-last";
import "core-js/modules/es.array.find-last-index";
import "core-js/modules/es.array.to-reversed";
import "core-js/modules/es.array.to-sorted";
import "core-js/modules/es.array.to-spliced";
import "core-js/modules/es.array.with";
import "core-js/modules/es.object.has-own";
import "core-js/modules/es.string.at-alternative";
import followHas from "css-has-pseudo/browser";
import dialogPolyfill from "dialog-polyfill";
import { followContainers } from "./containers";
import { partOf, TRANSFORM } from "./transform";
import { useOlderStyles } from "./twins";
import "./fill.css";

export async function fillGaps(): Promise<void> {
  fillDialogs();
  if (!CSS.supports("translate", "0")) fillInlineTransforms();
  followWindowHeight();
  await useOlderStyles();
  followContainers();
  followHas(document, { observedAttributes: ["aria-current", "aria-pressed"] });
}

/** Where `<dialog>` is unknown, each is taught what to do when it is first opened. */
function fillDialogs(): void {
  Object.assign(HTMLUnknownElement.prototype, {
    showModal(this: HTMLDialogElement) {
      dialogPolyfill.forceRegisterDialog(this);
      this.showModal();
    },
  });
}

function fillInlineTransforms(): void {
  for (const property of ["translate", "rotate", "scale"]) {
    Object.defineProperty(CSSStyleDeclaration.prototype, property, {
      set(this: CSSStyleDeclaration, value: string) {
        this.setProperty(`--${property}`, partOf(property, `${value}`.match(/\S+/g) ?? []));
        this.transform = TRANSFORM;
      },
    });
  }
}

/** On an iPhone, `vh` counts what lies under the browser's bars. */
function followWindowHeight(): void {
  const measure = () =>
    document.documentElement.style.setProperty("--dvh", `${innerHeight / 100}px`);
  addEventListener("resize", measure);
  measure();
}
