/** Quiet sounds, made from oscillators so that there is nothing to download. */
import { settings } from "./settings";

/** When it starts (s), its pitch (Hz), how long it rings (s) and how loud it is. */
type Note = [at: number, pitch: number, length: number, volume: number];

const SOUNDS = {
  dice: [
    [0, 820, 0.04, 0.5],
    [0.06, 1150, 0.03, 0.4],
    [0.13, 690, 0.04, 0.5],
    [0.22, 980, 0.03, 0.3],
    [0.33, 760, 0.04, 0.2],
  ],
  tap: [[0, 900, 0.03, 0.3]],
  step: [[0, 560, 0.04, 0.35]],
  move: [[0, 300, 0.08, 0.9]],
  capture: [
    [0, 420, 0.07, 0.9],
    [0.08, 210, 0.16, 1],
  ],
  score: [
    [0, 659, 0.15, 0.4],
    [0.09, 880, 0.3, 0.4],
  ],
  turn: [
    [0, 523, 0.25, 0.35],
    [0.12, 784, 0.4, 0.3],
  ],
  chat: [[0, 988, 0.18, 0.25]],
  refused: [[0, 165, 0.18, 0.8]],
  win: [
    [0, 523, 0.4, 0.5],
    [0.13, 659, 0.4, 0.5],
    [0.26, 784, 0.4, 0.5],
    [0.42, 1047, 0.9, 0.5],
  ],
} satisfies Record<string, Note[]>;

const LOUDEST = 0.2;
/** A sound that has had to wait longer is about something else by now. */
const STALE_MS = 500;

let context: AudioContext | undefined;

export function sound(name: keyof typeof SOUNDS): void {
  // Browsers refuse to sound before the first tap.
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device is slow, and must not delay what a tap shows.
  setTimeout(async () => {
    context ??= open();
    const asked = performance.now();
    await resume(context);
    if (context.state !== "running" || performance.now() - asked > STALE_MS) return;
    for (const note of SOUNDS[name]) strike(context, note);
  }, 20);
}

function open(): AudioContext {
  const audio = new AudioContext();
  // iOS may agree to resume only during a tap.
  addEventListener("click", () => resume(audio), true);
  return audio;
}

/** After a locked screen or a call, iOS leaves it "interrupted" rather than "suspended". */
async function resume(audio: AudioContext): Promise<void> {
  if (audio.state !== "running") await audio.resume().catch(() => {});
}

function strike(audio: AudioContext, [at, pitch, length, volume]: Note): void {
  const start = audio.currentTime + at;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(volume * LOUDEST, start);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + length);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
