// The score sheet as a boardgame.io game: node boardgame.js PORT [FOLDER]
// With a folder it uses the file store, and without one the memory store.
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const LIMIT = 6;
const SIPS = { turtle: 1, showdown: 2 };

const sheet = {
  name: "sheet",
  disableUndo: true, // Its undo would store a copy of the state for every move.
  setup: (_, names) => ({
    players: names.map((name, seat) => ({ id: seat + 1, name, total: 0, status: "in" })),
    deals: [],
  }),
  moves: {
    recordDeal({ G }, id, outcome) {
      const player = G.players[id - 1];
      if (player?.status !== "in" || !SIPS[outcome]) return INVALID_MOVE;
      G.deals.push({ number: G.deals.length + 1, player: id, outcome, sips: SIPS[outcome] });
      player.total += SIPS[outcome];
      if (player.total >= LIMIT) player.status = "out";
    },
  },
  endIf({ G }) {
    const stillIn = G.players.filter((player) => player.status === "in");
    if (stillIn.length === 1) return { king: stillIn[0].id };
  },
};

const [port, dir] = process.argv.slice(2);
const db = dir ? new FlatFile({ dir }) : undefined;
// It hands `port` to Node's listen(), which is the only way to keep it on loopback.
const address = { host: "127.0.0.1", port: Number(port) };
Server({ games: [sheet], db, origins: [Origins.LOCALHOST] }).run({ port: address });
