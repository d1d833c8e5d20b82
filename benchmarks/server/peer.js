// boardgame.io with a small race game: node peer.js PORT [FOLDER]. With a folder, on flat files.
import { createRequire } from "node:module";

const { Server, FlatFile } = createRequire(import.meta.url)("boardgame.io/server");
const [port, dir] = process.argv.slice(2);

/** As in Parxís, a turn is a throw and then a move, and each player has four pieces. */
const race = {
  name: "race",
  disableUndo: true,
  setup: () => ({ die: null, pieces: [Array(4).fill(0), Array(4).fill(0)] }),
  moves: {
    throw: ({ G, random }) => {
      G.die = random.D6();
    },
    play: ({ G, ctx, events }, piece) => {
      const own = G.pieces[ctx.currentPlayer];
      own[piece] = (own[piece] + G.die) % 68;
      G.die = null;
      events.endTurn();
    },
  },
};

const server = Server({ games: [race], origins: [], db: dir && new FlatFile({ dir }) });
await server.run({ port: { port: Number(port), host: "127.0.0.1" } }, () => console.log("ready"));
