import { expect, test } from "vitest";
import { clockFace } from "./clockFace";

test.each([
  [0, "0:00.0"],
  [9.39, "0:09.3"],
  [10, "0:10"],
  [299.9, "4:59"],
  [3599.9, "59:59"],
  [3900, "1:05:00"],
  [86_399, "23:59:59"],
  [183_600, "2d 3h"],
])("%d seconds read %s, and never more than there is", (seconds, face) => {
  expect(clockFace(seconds, "en", true)).toBe(face);
});
