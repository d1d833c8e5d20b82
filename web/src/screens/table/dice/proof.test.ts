import { expect, test } from "vitest";
import type { Throw } from "../../../api/types";
import { Chain, faces } from "./proof";

// From `sobretaula.core.fair_dice`, with a secret of 32 zero bytes.
const ANCHOR = "0a01b77d7fd07276b99afd919f37f8024b9c735b00ffdad69ca17db0ad19fc5d";
const FIRST: Throw = {
  type: "throw",
  seat: 0,
  by: "person",
  dice: [3, 1, 6, 2, 3],
  key: "1af44570afd021a5aac1f02bf4ba45e26b778891bd8e3986093b2a3e88091df7",
  nonce: "abc",
  next_anchor: "29579d9c472e305a29623703835badf24564f1bcc3191e4c4e9f7717609546f1",
};

test("the page accepts the throw that the server deals", () => {
  expect(new Chain(ANCHOR).check(FIRST)).toBeUndefined();
});

test("faces go on into a second block, as the server's do", () => {
  expect(faces("00".repeat(32), 7, "", 40).join("")).toBe(
    "2532315155616535432614323555245256121563",
  );
});

test.each([
  [{ dice: [3, 1, 6, 2, 4] }, "faces"],
  [{ nonce: "abd" }, "faces"],
  [{ key: ANCHOR }, "key"],
  [{ key: "not hex" }, "key"],
  [{ next_anchor: undefined }, "key"],
])("a throw with %o is refused", (change, fault) => {
  expect(new Chain(ANCHOR).check({ ...FIRST, ...change })).toBe(fault);
});

test("a key serves only once", () => {
  const chain = new Chain(ANCHOR);
  chain.check(FIRST);
  expect(chain.check({ ...FIRST, next_anchor: undefined })).toBe("key");
});
