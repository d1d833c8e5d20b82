import { expect, test } from "vitest";
import { SOUNDS, type SoundName, samplesOf } from "./synthesis";

const RATE = 22_050;
const peak = (samples: Float32Array) =>
  samples.reduce((most, it) => Math.max(most, Math.abs(it)), 0);

test.each(Object.keys(SOUNDS) as SoundName[])("%s is heard, never clips, and dies away", (name) => {
  const samples = samplesOf(name, RATE);
  expect(peak(samples)).toBeGreaterThan(0.04);
  expect(peak(samples)).toBeLessThan(0.8);
  expect(peak(samples.slice(-20))).toBeLessThan(0.001);
  expect(samples.length).toBeLessThan(2 * RATE);
});

test("a knock is over in a moment, where a note rings on", () => {
  const left = (name: SoundName) => {
    const samples = samplesOf(name, RATE);
    return peak(samples.slice(RATE / 15)) / peak(samples);
  };
  expect(left("move")).toBeLessThan(0.02);
  expect(left("chat")).toBeGreaterThan(0.4);
});
