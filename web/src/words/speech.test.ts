import { expect, test } from "vitest";
import { voiceAmong } from "./speech";

const voice = (lang: string, more = {}) =>
  ({ lang, localService: true, default: false, ...more }) as SpeechSynthesisVoice;

test("a voice is of the language on show, and of the person's region if there is one", () => {
  const all = [voice("en-US", { default: true }), voice("es-MX"), voice("es_ES"), voice("ca-ES")];
  const chosen = (language: string) => voiceAmong(all, language, ["es-ES"])?.lang;
  expect(["ca", "es", "en"].map(chosen)).toEqual(["ca-ES", "es_ES", "en-US"]);
});

test("a voice of another language, or one that speaks from a server, is never used", () => {
  const all = [voice("es-ES"), voice("ca-ES", { localService: false })];
  expect(voiceAmong(all, "ca", ["es-ES"])).toBeUndefined();
});
