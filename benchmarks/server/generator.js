// The load: node generator.js CLIENT PORTS TABLES SECONDS INTERVAL_MS. An interval of 0 is flat out.
// It prints a line when it is ready, and again after playing SECONDS for each line that it reads.
// At the end of its input it prints its figures as JSON.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import * as clients from "./clients.js";

const [client, portList, ...numbers] = process.argv.slice(2);
const [count, seconds, interval] = numbers.map(Number);
const ports = portList.split(",").map(Number);
const WARM_UP = 3000;
const PATIENCE = 10_000;

/** Plays one table after another, timing each action until the other player's socket shows it. */
class Pair {
  awaited = null;
  played = [];

  constructor(ports) {
    this.ports = ports;
  }

  async sit() {
    this.table?.close();
    const table = new clients[client](this.ports, await clients[client].lay(this.ports[0]));
    await table.connect((seat, seq) => {
      const awaited = this.awaited;
      if (awaited?.table === table && seat === awaited.seat && seq > awaited.seq) awaited.resolve();
    });
    this.table = table;
    this.played.push(table);
  }

  async play(until, latencies) {
    for (let next = performance.now() + Math.random() * interval; next < until; ) {
      if (interval) await sleep(Math.max(next - performance.now(), 0));
      if (this.table.over) await this.sit();
      const [table, sent] = [this.table, performance.now()];
      await new Promise((resolve) => {
        this.awaited = { table, seq: table.seq, seat: 1 - table.act(), resolve };
      });
      this.awaited = null;
      const now = performance.now();
      latencies.push(now - sent);
      next = Math.max(next + interval, now);
    }
  }
}

// With several processes, a table's two players are on different ones.
const portsOf = (n) => [n, n + 1].map((place) => ports[place % ports.length]);
const pairs = Array.from({ length: count }, (_, n) => new Pair(portsOf(n)));
for (let n = 0; n < count; n += 25) await Promise.all(pairs.slice(n, n + 25).map((p) => p.sit()));

const stuck = new Set();

/** Gives the seconds until the last action was shown. */
async function playFor(milliseconds, latencies) {
  const began = performance.now();
  const playing = Promise.all(pairs.map((pair) => pair.play(began + milliseconds, latencies)));
  await Promise.race([playing, sleep(milliseconds + PATIENCE)]);
  for (const pair of pairs) if (pair.awaited) stuck.add(pair);
  return (performance.now() - began) / 1000;
}

await playFor(WARM_UP, []);
console.log("ready");
const latencies = [];
let elapsed = 0;
for await (const _ of createInterface({ input: process.stdin })) {
  elapsed += await playFor(seconds * 1000, latencies);
  console.log("played");
}

latencies.sort((a, b) => a - b);
const tables = pairs.flatMap((pair) => pair.played);
const figures = {
  actions: latencies.length,
  seconds: elapsed,
  p50: latencies[Math.floor(latencies.length * 0.5)],
  p99: latencies[Math.floor(latencies.length * 0.99)],
  failed: pairs.filter((pair) => stuck.has(pair) || pair.played.some((t) => t.refused)).length,
  shown: Object.fromEntries(tables.map((table) => [table.keys.id, table.seq])),
};
process.stdout.write(`${JSON.stringify(figures)}\n`, () => process.exit());
