// Chooses who answers a request. The server does while it can, unless the phone holds more.
import { current } from "../client/page.js";
import * as connections from "./connection.js";
import { askServer, connection } from "./connection.js";
import * as engine from "./engine.js";
import * as held from "./held.js";
import { hasServer, install, isLaunched } from "./install.js";
import { keepLastPage, outdateLastPage } from "./last_page.js";

// A tap that both come to get counts once, so the server is not waited for long.
const TAP_PATIENCE_MS = 1000;
const PATIENCE_MS = 4000;
const NEEDS_SERVER = 501;
const NOT_KEPT = [403, 404];

/** @typedef {import("../client/shell.js").Request} Request */

/** @type {import("../client/shell.js").Shell} */
let shell;
/** @type {Promise<void>} */
let installed;
let unanswered = 0;

/** @param {import("../client/shell.js").Shell} theShell */
export function start(theShell) {
  shell = theShell;
  keepLastPage();
  engine.whenChanged(showChange);
  document.addEventListener("visibilitychange", () => document.hidden || refreshOwnPage());
  installed = startEngine();
}

async function startEngine() {
  const kept = await install();
  if (kept || !hasServer) engine.start(kept);
  if (kept && hasServer) connections.start(shell);
  if (!kept && hasServer) addEventListener("online", startEngine, { once: true });
}

/** @param {Request} request @returns {Promise<import("../client/shell.js").Answer>} */
export async function send(request) {
  if (request.method === "POST" && !request.isTap) outdateLastPage();
  const answer = await (hasServer ? fromEither(request) : fromEngine(request));
  if (!answer) throw new Error("Nobody answered");
  return answer;
}

/** @param {string} path */
function gameIn(path) {
  return path.match(/(?:^\/g\/|[?&](?:rematch|players_of)=)([\w-]+)/)?.[1];
}

/** @param {Request} request */
async function fromEither(request) {
  const game = gameIn(request.path);
  if (isPhoneFirst(game)) return fromEngineFirst(request, game);
  const patience = request.isTap ? TAP_PATIENCE_MS : PATIENCE_MS;
  const hasStandIn = engine.isStarted() && !(game && game === connection.behind);
  const answer = await fromServer(request, hasStandIn ? patience : undefined);
  // The server may have lost the game, or this phone its cookie. Then the engine takes over.
  if (game && NOT_KEPT.includes(Number(answer?.status))) await engine.call("sync", [game]);
  const isRefused = Number(answer?.status) >= 400;
  // The engine may also have taken a tap while this page was on its way.
  const isOutrun = (request.method === "GET" || isRefused) && held.has(game) && isPhoneFirst(game);
  if (answer && Number(answer.status ?? 200) < 500 && !isOutrun) return answer;
  const standIn = await fromEngine(request, game);
  if (standIn && standIn.status !== NEEDS_SERVER) return standIn;
  // Only the server has this page, so a slow one is worth its time after all.
  if (!answer && standIn && request.method === "GET") return (await fromServer(request)) ?? standIn;
  return answer ?? standIn;
}

/** @param {Request} request @param {string} [game] */
async function fromEngineFirst(request, game) {
  const own = fromEngine(request, game).then(async (answer) =>
    answer && answer.status !== NEEDS_SERVER
      ? answer
      : ((await (early ?? fromServer(request))) ?? answer),
  );
  // Python takes a while to start, and the server may have a page for which the phone has nothing.
  const mayRace = request.method === "GET" && !engine.isReady() && !isHeld(game);
  const early = mayRace ? fromServer(request) : null;
  if (!early) return own;
  return Promise.race([own, early.then((answer) => (answer?.status === 200 ? answer : own))]);
}

/** @param {Request} request @param {number} [patience] */
async function fromServer(request, patience) {
  const answer = await askServer(request, patience);
  // A tap changes one game, which its answer carries. A form may change anything.
  if (answer && request.isForm) connections.syncAll();
  return answer;
}

/** @param {string} [game] */
function isPhoneFirst(game) {
  return !connection.reachable || (!connection.otherRelease && isHeld(game));
}

/** Whether the phone holds more than the server: of this game, or with none given, of anything.
 * @param {string} [game] */
function isHeld(game) {
  return game ? held.has(game) : held.all().length > 0;
}

/** @param {Request} request @param {string} [game] */
async function fromEngine(request, game) {
  // A first fetch of the engine may take minutes, and meanwhile the page is as thin as any.
  if (isLaunched || held.all().length) await installed;
  await connection.heard;
  if (game && game === connection.behind) return null;
  unanswered++;
  const answer = await engine.send(request);
  unanswered--;
  if (answer?.language && hasServer) connections.tellOfLanguage(answer.language);
  setTimeout(catchUp);
  return answer;
}

/** @type {import("./engine.js").Change | null} */
let newest = null;

/** @param {import("./engine.js").Change} change */
function showChange(change) {
  if (change.game !== current().dataset.game) return;
  newest = change;
  catchUp();
}

// An answer that is on its way will usually hold the change, so it is waited for.
function catchUp() {
  if (unanswered || !newest) return;
  const { game, revision, fromPhone } = current().dataset;
  const isNewer = fromPhone === undefined ? held.has(game) : newest.revision > Number(revision);
  if (newest.game === game && isNewer) shell.refresh();
  newest = null;
}

function refreshOwnPage() {
  if ("fromPhone" in current().dataset) shell.refresh();
}
