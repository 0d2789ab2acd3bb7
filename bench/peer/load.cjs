// The peer of the load benchmark: boardgame.io on PostgreSQL, under the same workload as bench/tables.py.
// Its game has a state of Ludo's size and none of its rules, which favours it.
// Usage: node load.cjs DATABASE_URL PORT TABLES PAUSE_MS SECONDS. Prints one line of JSON.

const { fork } = require("node:child_process");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");

const [databaseUrl, ...numbers] = process.argv.slice(2);
const [port, tableCount, pause, seconds] = numbers.map(Number);
const SEATS = ["0", "1", "2", "3"];

function rollOrMove({ G, random, playerID, events }) {
  if (G.rolls.length === 0) {
    G.rolls.push(random.D6());
  } else {
    G.pieces[playerID][0] += G.rolls.pop();
    events.endTurn();
  }
}

const game = {
  name: "ludo",
  disableUndo: true,
  setup: () => ({ pieces: SEATS.map(() => Array(4).fill(-1)), rolls: [] }),
  moves: { act: { move: rollOrMove, client: false } },
};

async function runServer() {
  const { Server } = require("boardgame.io/server");
  const { PostgresStore } = require("bgio-postgres");
  const server = Server({ games: [game], db: new PostgresStore(databaseUrl, { logging: false }), origins: [true] });
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (at, ready) => listen(at, "127.0.0.1", ready);
  await server.run(port);
  process.on("disconnect", () => process.exit());
  process.on("message", () => process.send(process.cpuUsage()));
  process.send("ready");
}

async function seatPlayers(matchID) {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const players = [];
  for (const playerID of SEATS) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const multiplayer = SocketIO({ server: `127.0.0.1:${port}`, socketOpts });
    const player = Client({ game, numPlayers: SEATS.length, matchID, playerID, multiplayer, debug: false });
    player.start();
    while (!player.getState()) await sleep(5);
    players.push(player);
  }
  return players;
}

/** Makes one action, and returns the milliseconds until all four players have it. */
async function act(players) {
  const before = players[0].getState();
  const unsubscribes = [];
  const arrivals = players.map(
    (player) =>
      new Promise((arrived) => {
        unsubscribes.push(player.subscribe((state) => state._stateID > before._stateID && arrived()));
      }),
  );
  const sent = performance.now();
  players[before.ctx.currentPlayer].moves.act();
  await Promise.all(arrivals);
  for (const unsubscribe of unsubscribes) unsubscribe();
  return performance.now() - sent;
}

async function playAll(tables, duration) {
  const waits = [];
  const end = performance.now() + 1000 * duration;
  const play = async (players) => {
    await sleep(Math.random() * pause);
    while (performance.now() < end) {
      const wait = await act(players);
      waits.push(wait);
      await sleep(Math.max(0, Math.min(pause * (0.5 + Math.random()) - wait, end - performance.now() + 1)));
    }
  };
  await Promise.all(tables.map(play));
  return waits;
}

async function runPlayers() {
  const server = fork(__filename, process.argv.slice(2), { env: { ...process.env, NODE_ENV: "production" } });
  server.on("exit", () => process.exit(1));
  const cpuMilliseconds = async () => {
    server.send("cpu");
    const [used] = await once(server, "message");
    return (used.user + used.system) / 1000;
  };
  await once(server, "message");
  const tables = [];
  while (tables.length < tableCount) tables.push(await seatPlayers(`${process.pid}-${tables.length}`));
  await sleep(1000);
  const before = await cpuMilliseconds();
  const waits = await playAll(tables, seconds);
  const cpu = (await cpuMilliseconds()) - before;
  process.stdout.write(`${JSON.stringify({ waits, cpu })}\n`, () => process.exit(0));
}

if (process.send) runServer();
else runPlayers();
