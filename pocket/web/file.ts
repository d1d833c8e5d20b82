/** A file in Python's memory, which knows which of its blocks have been written. */
import type { PyodideAPI } from "pyodide";
import { BLOCK } from "./storage";

export function trackedFile({ FS }: PyodideAPI, path: string, blocks: Uint8Array[]) {
  const stream = FS.open(path, "w+");
  for (const block of blocks) FS.write(stream, block, 0, block.length);

  const written = new Set<number>();
  const { node } = FS.lookupPath(path, {});
  const plain = node.stream_ops;
  node.stream_ops = {
    ...plain,
    write(stream: unknown, buffer: unknown, offset: number, length: number, position: number) {
      const first = Math.floor(position / BLOCK);
      for (let block = first; block * BLOCK < position + length; block++) written.add(block);
      return plain.write(stream, buffer, offset, length, position);
    },
  };

  /** The blocks written since the last call, and the file's size. */
  return function takeChanges() {
    const changed = new Map<number, Uint8Array<ArrayBuffer>>();
    for (const number of written) {
      const block = new Uint8Array(BLOCK);
      changed.set(number, block.slice(0, FS.read(stream, block, 0, BLOCK, number * BLOCK)));
    }
    written.clear();
    return { changed, size: FS.stat(path).size };
  };
}
