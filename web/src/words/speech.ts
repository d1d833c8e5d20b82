/** Reading aloud, with a voice that is on this device: no word is sent anywhere to be spoken. */
import { signal } from "@preact/signals";
import { changeSettings, settings } from "../device/settings";
import { language, t } from ".";

const synthesis: SpeechSynthesis | undefined = globalThis.speechSynthesis;
const voices = signal(synthesis?.getVoices() ?? []);
if (synthesis) {
  // Safari 15 has no listeners here, and its voices are ready from the start.
  synthesis.onvoiceschanged = () => {
    voices.value = synthesis.getVoices();
  };
  // iOS speaks only once it has been asked to during a tap.
  addEventListener("click", () => speakIfSilent(" "), { once: true, capture: true });
}

/** The best voice for a language: one of the person's own region, or else the device's default. */
export function voiceAmong(
  all: readonly SpeechSynthesisVoice[],
  language: string,
  preferred: readonly string[],
): SpeechSynthesisVoice | undefined {
  // Android writes "ca_ES".
  const tag = ({ lang }: SpeechSynthesisVoice) => lang.replace("_", "-");
  const rank = (voice: SpeechSynthesisVoice) =>
    2 * +preferred.includes(tag(voice)) + +voice.default;
  return all
    .filter((voice) => voice.localService && tag(voice).split("-")[0] === language)
    .sort((a, b) => rank(b) - rank(a))[0];
}

const voice = () => voiceAmong(voices.value, language(), navigator.languages);

/** Whether this device has a voice for the language on show. */
export const hasVoice = () => voice() !== undefined;

/** Says this now, instead of whatever was being said. Nothing ever waits for it. */
export function speak(text: string): void {
  const chosen = settings.value.speech && text && voice();
  if (!chosen) return;
  hush();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = chosen;
  utterance.lang = chosen.lang;
  synthesis?.speak(utterance);
}

/** For news that is not worth an interruption. */
export function speakIfSilent(text: string): void {
  if (!synthesis?.speaking) speak(text);
}

/** Turns reading aloud on, and says so, or off. */
export function setSpeech(speech: boolean): void {
  changeSettings({ speech });
  if (speech) speak(t("page.settings.speech_on"));
  else hush();
}

export function hush(): void {
  synthesis?.cancel();
}
