import { settings } from "./settings";
import { type SoundName, samplesOf } from "./synthesis";

/** A sound that has had to wait longer is about something else by now. */
const STALE_MS = 500;
/** Samples a second. More would only take an old tablet longer to work out. */
const RATE = 24_000;

let context: AudioContext | undefined;
const buffers = new Map<SoundName, AudioBuffer>();

export function sound(name: SoundName): void {
  // Browsers refuse to sound before the first tap.
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device is slow, and must not delay what a tap shows.
  setTimeout(async () => {
    context ??= open();
    const asked = performance.now();
    await resume(context);
    if (context.state !== "running" || performance.now() - asked > STALE_MS) return;
    play(context, name);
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

function play(audio: AudioContext, name: SoundName): void {
  const buffer = buffers.get(name) ?? record(audio, name);
  buffers.set(name, buffer);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

function record(audio: AudioContext, name: SoundName): AudioBuffer {
  const samples = samplesOf(name, RATE);
  const buffer = audio.createBuffer(1, samples.length, RATE);
  buffer.getChannelData(0).set(samples);
  return buffer;
}
