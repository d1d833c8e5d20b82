import { expect, test } from "vitest";
import { partsOf } from "./parts";

const GAME = '[Event "Girona 1983"]\r\n[Black "Núria"]\r\n\r\n1. 11-15 {[sic]} 23-19 1-0\r\n\r\n';
const texts = (bytes: Uint8Array<ArrayBuffer>, size: number) =>
  Promise.all(partsOf(bytes.buffer, size).map(({ file }) => file.text()));

test("a file is cut only between games, and each part knows its first line", async () => {
  const bytes = new TextEncoder().encode(GAME.repeat(3));
  expect(await texts(bytes, 5)).toEqual([GAME, GAME, GAME]);
  expect(await texts(bytes, 1000)).toEqual([GAME.repeat(3)]);
  expect(partsOf(bytes.buffer, 5).map(({ lines }) => lines)).toEqual([0, 5, 10]);
});

test("UTF-16 is cut as its text", async () => {
  const units = Uint16Array.from(`\ufeff${GAME.repeat(2)}`, (letter) => letter.charCodeAt(0));
  expect(await texts(new Uint8Array(units.buffer), 5)).toEqual([GAME, GAME]);
});

test("an empty file is one part, for the server to refuse", async () => {
  expect(await texts(new Uint8Array(), 5)).toEqual([""]);
});
