/** A built style sheet, rewritten in older CSS. */
import isPseudoClass from "@csstools/postcss-is-pseudo-class";
import hasPseudoClass from "css-has-pseudo";
import { transform } from "lightningcss";
import postcss, { type Root } from "postcss";
import notPseudoClass from "postcss-selector-not";
import parseValue from "postcss-value-parser";
import { containerQueries } from "./containers.ts";
import { separateTransforms } from "./transforms.ts";
import { argumentsOf } from "./values.ts";

export async function inOlderCss(css: string, oldest: Record<string, number>): Promise<Uint8Array> {
  const passes = [
    [whereAsIs],
    [isPseudoClass(), notPseudoClass()],
    [containerQueries, keywords, values, separateTransforms, focusVisibleApart, hasPseudoClass()],
  ];
  for (const pass of passes) css = (await postcss(pass).process(css, { from: undefined })).css;
  const targets = Object.fromEntries(
    Object.entries(oldest).map(([name, version]) => [name, version << 16]),
  );
  return transform({ filename: "old.css", code: Buffer.from(css), targets, minify: true }).code;
}

/** Only the resets use it, and they weigh little enough without. */
function whereAsIs(root: Root): void {
  root.walkRules(/:where\(/, (rule) => {
    rule.selector = rule.selector.replaceAll(":where(", ":is(");
  });
}

/** A browser drops a whole rule for one selector that it does not know. */
function focusVisibleApart(root: Root): void {
  root.walkRules(/:focus-visible/, (rule) => {
    for (const selector of rule.selectors) rule.cloneBefore({ selector });
    rule.remove();
  });
}

function keywords(root: Root): void {
  root.walkDecls((declaration) => {
    const { prop, value } = declaration;
    if (prop === "overflow-wrap" && value === "anywhere") {
      declaration.assign({ prop: "word-break", value: "break-word" });
    } else if (prop.startsWith("overflow")) {
      declaration.value = value.replaceAll("clip", "hidden");
    } else if (/^(align|justify|place)-/.test(prop)) {
      declaration.value = value.replace(/(?<!-)\b(start|end)\b/g, "flex-$1");
    }
  });
}

/** The page's script measures these units, and keeps them in custom properties. */
const MEASURED = ["cqw", "cqh", "dvh"];
const LINE_HEIGHT = 1.25;

/** Of two colours that are mixed, one stands for both: the first if it is clearly the greater part. */
function values(root: Root): void {
  root.walkDecls((declaration) => {
    const parsed = parseValue(declaration.value).walk((node) => {
      const { number, unit } = (node.type === "word" && parseValue.unit(node.value)) || {};
      if (unit && MEASURED.includes(unit)) node.value = `calc(${number} * var(--${unit}))`;
      if (unit === "lh") {
        node.value = `${Number(number) * LINE_HEIGHT}em`;
        declaration.cloneAfter({ prop: "line-height", value: `${LINE_HEIGHT}` });
      }
      if (node.type === "function" && node.value === "color-mix") {
        const [, first = [], second = []] = argumentsOf(node);
        const [colour] = Number.parseFloat(first[1] ?? "50") > 55 ? first : second;
        Object.assign(node, { type: "word", value: colour });
      }
    }, true);
    declaration.value = `${parsed}`;
  });
}
