// Prints rapid-draughts's perft count and the CPU seconds that it took. Run by speed.py.
import { EnglishDraughtsEngineFactory } from "rapid-draughts/english";

function perft(engine, depth) {
  const moves = engine.moves;
  if (depth === 1) return moves.length;
  let leaves = 0;
  for (const move of moves) {
    const next = engine.clone();
    next.move(move);
    leaves += perft(next, depth - 1);
  }
  return leaves;
}

perft(EnglishDraughtsEngineFactory.setup(), 6);
const before = process.cpuUsage();
const leaves = perft(EnglishDraughtsEngineFactory.setup(), Number(process.argv[2]));
const { user, system } = process.cpuUsage(before);
console.log(leaves, (user + system) / 1e6);
