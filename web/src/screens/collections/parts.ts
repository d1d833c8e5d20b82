/** Cutting a large PDN file between its games, so that each request is short. */

export interface Part {
  file: Blob;
  /** How many lines of the whole file come before it. */
  lines: number;
}

/** About 250 games, which the server reads in a second or two. */
const PART_BYTES = 2 ** 17;
/** From the end of a game's moves to the first tag of the next. */
const BETWEEN_GAMES = /[\d*}]\s*[\r\n]\s*(?=\[\w+\s*")/g;

/** The bytes are cut as they are, since only the server can tell how they are encoded. */
export function partsOf(whole: ArrayBuffer, size = PART_BYTES): Part[] {
  const bytes = withoutUtf16(new Uint8Array(whole));
  const text = new TextDecoder("latin1").decode(bytes);
  const parts: Part[] = [];
  for (let from = 0, lines = 0; from < text.length || parts.length === 0; ) {
    BETWEEN_GAMES.lastIndex = from + size;
    const to = BETWEEN_GAMES.test(text) ? BETWEEN_GAMES.lastIndex : text.length;
    parts.push({ file: new Blob([bytes.subarray(from, to)]), lines });
    lines += text.slice(from, to).split(/\r*\n|\r/).length - 1;
    from = to;
  }
  return parts;
}

function withoutUtf16(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const [first, second, third] = bytes;
  // UTF-32 begins like UTF-16, and then has a zero.
  const encoding = { "255,254": third && "utf-16le", "254,255": "utf-16be" }[`${[first, second]}`];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}
