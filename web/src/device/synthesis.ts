/**
 * Every sound of the page, worked out sample by sample so that there is nothing to download.
 *
 * A thing that is struck rings at a few pitches at once, and the higher ones die away sooner. How
 * they are spaced, and the click of the blow itself, are what tell wood from bone.
 */

interface Material {
  /** Its pitches, as multiples of the lowest, each with its loudness. */
  modes: [multiple: number, loudness: number][];
  /** In seconds: how long the lowest takes to fall to about a third. */
  ring: number;
  /** How loud the burst of noise is with which it begins. */
  click: number;
}

const WOOD: Material = {
  modes: [
    [1, 1],
    [1.83, 0.6],
    [2.91, 0.45],
    [4.7, 0.25],
  ],
  ring: 0.016,
  click: 0.45,
};
const BONE: Material = {
  modes: [
    [1, 1],
    [1.47, 0.7],
    [2.2, 0.4],
  ],
  ring: 0.005,
  click: 0.9,
};
/** The tuned bar of a marimba. */
const BAR: Material = {
  modes: [
    [1, 1],
    [4, 0.3],
    [9.2, 0.06],
  ],
  ring: 0.16,
  click: 0.05,
};

/** When (s), what is struck, its lowest pitch (Hz), and how hard. */
type Blow = [at: number, material: Material, pitch: number, force: number];

const CLICK_SECONDS = 0.002;
/** After so many times its `ring`, a mode cannot be heard. */
const RINGS = 7;
const LOUDEST = 0.2;

/** From 0 to 1 with no pattern to the ear, and the same every time. */
const scatter = (step: number) => Math.abs(Math.sin(step * 12.9898) * 43758.5453) % 1;

/** Notes on the marimba, as semitones above the C of 523 Hz. */
const tune = (gap: number, force: number, ...notes: number[]) =>
  notes.map((note, beat): Blow => [beat * gap, BAR, 523.25 * 2 ** (note / 12), force]);

/** Dice click against each other in the cup, and then bounce on the table, ever closer and softer. */
const DICE = [
  ...Array.from({ length: 14 }, (_, n): Blow => {
    return [
      0.016 * (n + scatter(n)),
      BONE,
      1900 + 1500 * scatter(n + 20),
      0.3 + 0.3 * scatter(n + 40),
    ];
  }),
  ...[0.27, 0.3, 0.39, 0.41, 0.48, 0.53, 0.56, 0.58].flatMap((at, n): Blow[] => [
    [at, WOOD, 480 + 200 * scatter(n + 60), 0.6 * 0.76 ** n],
    [at, BONE, 2100 + 900 * scatter(n + 80), 0.5 * 0.8 ** n],
  ]),
];

export const SOUNDS = {
  dice: DICE,
  tap: [[0, WOOD, 1100, 0.35]],
  step: [[0, WOOD, 720, 0.5]],
  move: [[0, WOOD, 420, 1.1]],
  capture: [
    [0, WOOD, 820, 1],
    [0.07, WOOD, 330, 1.3],
    [0.15, WOOD, 520, 0.4],
  ],
  refused: [
    [0, WOOD, 230, 1],
    [0.11, WOOD, 190, 1],
  ],
  score: tune(0.09, 0.5, 4, 9),
  turn: tune(0.12, 0.45, 0, 7),
  chat: tune(0, 0.3, 11),
  crown: [[0, WOOD, 560, 1], ...tune(0.08, 0.45, 0, 7, 12, 19)],
  fanfare: tune(0.06, 0.5, 0, 2, 4, 7, 9, 12, 16, 19),
  win: tune(0.13, 0.6, 0, 4, 7, 12, 7, 12, 16),
} satisfies Record<string, Blow[]>;

export type SoundName = keyof typeof SOUNDS;

/** A sound's samples, from -1 to 1, at `rate` a second. */
export function samplesOf(name: SoundName, rate: number): Float32Array {
  const blows: Blow[] = SOUNDS[name];
  const seconds = Math.max(...blows.map(([at, { ring }]) => at + RINGS * ring));
  const samples = new Float32Array(Math.ceil(seconds * rate) + 1);
  for (const [at, { modes, ring, click }, pitch, force] of blows) {
    const add = (decay: number, loudness: number, wave: (step: number) => number) => {
      const start = Math.floor(at * rate);
      const fade = Math.exp(-1 / (decay * rate));
      let level = LOUDEST * force * loudness;
      for (let step = 0; step < RINGS * decay * rate; step++, level *= fade)
        samples[start + step] = (samples[start + step] ?? 0) + level * wave(step);
    };
    add(CLICK_SECONDS, click, (step) => 2 * scatter(step + pitch) - 1);
    for (const [multiple, loudness] of modes) {
      const turn = (2 * Math.PI * pitch * multiple) / rate;
      if (turn < Math.PI) add(ring / multiple, loudness, (step) => Math.sin(turn * step));
    }
  }
  return samples;
}
