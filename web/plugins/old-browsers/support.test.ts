/** Holds the page's code and styles against MDN's tables of what each browser has. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import postcss from "postcss";
import ts from "typescript";
import { build, type Rolldown } from "vite";
import { expect, test } from "vitest";
import { OLDEST } from "./index.ts";

const mdn: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");
const SLOW_MS = 180_000;

/** Added by `src/old-browsers/fill.ts`, besides those that it imports from core-js. */
const FILLED = ["HTMLDialogElement.close", "HTMLDialogElement.open", "HTMLDialogElement.showModal"];
/** The page asks whether the browser has these, and does without. */
const OPTIONAL_CODE = [
  "HTMLElement.togglePopover",
  "Navigator.share",
  "Navigator.userActivation",
  "Navigator.vibrate",
  "Navigator.wakeLock",
  "PushManager.getSubscription",
  "PushManager.subscribe",
  "PushSubscription.toJSON",
  "PushSubscription.unsubscribe",
  "ServiceWorkerRegistration.pushManager",
  "ServiceWorkerRegistration.showNotification",
  "UserActivation.hasBeenActive",
  "WakeLock.request",
  "WakeLockSentinel.release",
  "WakeLockSentinel.released",
];
/** Each of these comes with an older way to say it. */
const RESTATED_STYLES = [":backdrop", ":has", "rotate", "scale", "translate"];
/** Without these the page is only plainer. */
const OPTIONAL_STYLES = [
  ":focus-visible",
  "accent-color",
  "appearance: auto",
  "contain",
  "forced-color-adjust",
  "overscroll-behavior",
  "print-color-adjust: exact",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
];

function isMissing(feature: Identifier | undefined): boolean {
  return Object.entries(OLDEST).some(([browser, oldest]) => {
    const support = feature?.__compat?.support[browser as keyof typeof OLDEST];
    const since = (added: string | false) => Number.parseFloat(`${added}`.replace("≤", ""));
    return support && ![support].flat().some((s) => !s.flags && since(s.version_added) <= oldest);
  });
}

/** Each member of a built-in type that the page uses, and that one of the browsers lacks. */
function missingCode(): string[] {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const ours = fileNames.filter((name) => /^src\//.test(name) && !/\.(test|fake|d)\./.test(name));
  const program = ts.createProgram(ours, options);
  const checker = program.getTypeChecker();
  const found = new Set<string>();
  const isBuiltIn = (node: ts.Node) => program.isSourceFileDefaultLibrary(node.getSourceFile());

  function visit(node: ts.Node): void {
    const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const declared = symbol?.declarations?.find(isBuiltIn);
    if (symbol && declared && !ts.isTypeReferenceNode(node.parent)) {
      const owners = [(declared.parent as ts.InterfaceDeclaration).name?.text];
      if (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) {
        const { expression } = node.parent;
        owners.push(expression.getText(), checker.getTypeAtLocation(expression).symbol?.name);
      }
      for (const [name, feature] of featuresCalled(symbol.name, owners)) {
        if (isMissing(feature)) found.add(name);
      }
    }
    ts.forEachChild(node, visit);
  }
  for (const name of ours) visit(program.getSourceFile(name) as ts.Node);
  return [...found].sort();
}

function featuresCalled(member: string, owners: (string | undefined)[]) {
  const all = { ...mdn.api, ...mdn.javascript.builtins } as Record<string, Identifier | undefined>;
  const names = owners.flatMap((owner) => owner?.replace(/^Readonly|Constructor$/g, "") ?? []);
  if (names.length === 0) return [[member, all[member] ?? all.Window?.[member]] as const];
  return names.map((owner) => {
    const feature = all[owner]?.[member] ?? all[owner]?.[`${member}_static`];
    return [`${owner}.${member}`, feature] as const;
  });
}

function isFromCoreJs(name: string): boolean {
  const module = name.replace(/(?<=[a-z])[A-Z]/g, "-$&").toLowerCase();
  const imports = readFileSync("src/old-browsers/fill.ts", "utf8");
  return new RegExp(`core-js/modules/\\w+\\.${module}(-alternative)?"`).test(imports);
}

/** Each property, keyword, function, unit, selector and at-rule that one of the browsers lacks. */
function missingStyles(css: string): string[] {
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  const found = new Set<string>();
  const note = (name: string, feature?: Identifier) =>
    !/^:?-/.test(name) && isMissing(feature) && found.add(name);
  postcss.parse(css).walk((node) => {
    if (node.type === "atrule") note(`@${node.name}`, atRules?.[node.name]);
    if (node.type === "rule") {
      for (const [, name = ""] of node.selector.matchAll(/:([\w-]+)/g)) {
        note(`:${name}`, selectors?.[name]);
      }
    }
    if (node.type !== "decl") return;
    const property = properties?.[node.prop];
    note(node.prop, property);
    if (!isMissing(property)) note(`${node.prop}: ${node.value}`, property?.[node.value]);
    for (const [, name = ""] of node.value.matchAll(/([\w-]+)\(/g)) {
      note(`${name}()`, types?.[name] ?? types?.color?.[name]);
    }
    for (const [, unit = ""] of node.value.matchAll(/\d(r?lh|cq[a-z]+|[dsl]v[a-z]+)\b/g)) {
      found.add(unit);
    }
  });
  return [...found].sort();
}

const without = (names: string[], ...lists: string[][]) =>
  names.filter((name) => !lists.flat().includes(name));

test(
  "the page calls nothing that the oldest browsers lack",
  () => {
    const missing = missingCode().filter((name) => !isFromCoreJs(name));
    expect(missing).toContain("HTMLDialogElement.showModal");
    expect(without(missing, FILLED, OPTIONAL_CODE)).toEqual([]);
  },
  SLOW_MS,
);

test(
  "the older style sheets use nothing that those browsers lack, and the others do",
  async () => {
    const built = await build({ logLevel: "error", build: { write: false } });
    const styles = (name: RegExp) =>
      (built as Rolldown.RolldownOutput).output
        .flatMap((file) => (file.type === "asset" && name.test(file.fileName) ? file.source : []))
        .map((source) => Buffer.from(source).toString())
        .join("\n");
    expect(without(missingStyles(styles(/\.old\.css$/)), RESTATED_STYLES, OPTIONAL_STYLES)).toEqual(
      [],
    );
    expect(missingStyles(styles(/(?<!\.old)\.css$/))).toContain("@container");
  },
  SLOW_MS,
);
