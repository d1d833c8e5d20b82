/** Fills the catalogue's templates, by the rules of `sobretaula/locales/__init__.py`. */
import type { Message, Param } from "../api/types";
import { isSingular, listed, number, percent } from "./cldr";

export type Entry = string | { one: string; other: string };

export interface Reader {
  language: string;
  entry: (key: string) => Entry;
  names: readonly string[];
}

const FIELD = /\{(\w+)(?:\|(\w+))?\}/g;

export function translate({ key, params }: Message, reader: Reader): string {
  const entry = reader.entry(key);
  const isOne = typeof params.count === "number" && isSingular(params.count, reader.language);
  const template = typeof entry === "string" ? entry : entry[isOne ? "one" : "other"];
  return template.replace(FIELD, (_, name, style) => field(params[name] ?? "", style, reader));
}

function field(value: Param, style: string | undefined, reader: Reader): string {
  if (style === "percent" && typeof value === "number") return percent(value, reader.language);
  return text(value, reader);
}

export function text(value: Param, reader: Reader): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return number(value, reader.language);
  if (Array.isArray(value)) {
    const items = value.map((item) => text(item, reader));
    return listed(items, reader.language);
  }
  if ("key" in value) return translate(value, reader);
  const unnamed = { key: "core.player", params: { number: value.seat + 1 } };
  return reader.names[value.seat] ?? translate(unnamed, reader);
}
