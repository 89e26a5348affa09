// Knows whether the server is within reach, and keeps the replica and the server in step.
import { askWith } from "../client/dialog.js";
import { current, whenShown } from "../client/page.js";
import * as server from "../client/server.js";
import { sayBriefly, setStatus } from "../client/status.js";
import * as storage from "../client/storage.js";
import * as attention from "./attention.js";
import * as engine from "./engine.js";
import * as held from "./held.js";
import { fetchUpdate, isLaunched } from "./install.js";

const PROBE_MS = 700;
const PROBE_PATIENCE_MS = 3000;
const LOOK_AGAIN_MS = 3000;
const TOLD = "turtleking:works-offline";
const RELOADED = "turtleking:reloaded-for";
const NEW_LANGUAGE = "turtleking:new-language";
// While a cache has this name, the service worker opens the app without waiting for the server.
const PHONE_FIRST = "turtleking-phone-first";
const BETWEEN_GAMES = ["home", "start"];

export const connection = {
  /** False from a request that fails until the replica has caught up. */
  reachable: !isLaunched,
  /** The server's release, if it is not the engine's. @type {string | null} */
  otherRelease: null,
  /** A game whose page on the screen is newer than the replica. @type {string | null | undefined} */
  behind: null,
  /** Resolves once the engine has what the last page carried. */
  heard: Promise.resolve(),
};

/** @type {import("../client/shell.js").Shell} */
let shell;
/** @type {ReturnType<typeof setTimeout>} */
let timer;
let [syncing, syncAgain, syncEverything] = [false, false, true];
let wasAnswered = true;
/** @type {boolean | undefined} */
let phoneFirst;
/** @type {string | undefined} */
let lastHeard;

/** @param {import("../client/shell.js").Shell} theShell */
export function start(theShell) {
  shell = theShell;
  engine.whenChanged(onChange);
  whenShown(onShown);
  addEventListener("online", probe);
  addEventListener("socket-lost", probe);
  addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("#notice button")) attention.askAgain(shell);
  });
  document.addEventListener("visibilitychange", () => document.hidden || syncAll());
  onShown();
  sayWhatIsErased();
  connection.reachable ? sync() : probe();
}

/** Asks the server, and learns from how that goes. Null if it gave no answer.
 * @param {import("../client/shell.js").Request} request @param {number} [patience] */
export async function askServer(request, patience) {
  const answer = await server.send(request, patience).catch(() => null);
  if (answer?.release && !import.meta.url.includes(`/${answer.release}/`)) {
    if (connection.otherRelease !== answer.release) fetchUpdate();
    connection.otherRelease = answer.release;
  }
  wasAnswered = Boolean(answer?.release) && Number(answer?.status ?? 200) < 500;
  if (!wasAnswered) setReachable(false);
  return answer?.release ? answer : null;
}

/** @param {string} language Chosen while the server could not be told. */
export function tellOfLanguage(language) {
  storage.set(NEW_LANGUAGE, language);
}

export function syncAll() {
  syncEverything = true;
  if (connection.reachable) sync();
}

/** @param {boolean} reachable */
function setReachable(reachable) {
  const isLost = connection.reachable && !reachable;
  connection.reachable = reachable;
  syncEverything ||= isLost;
  if (!engine.isStarted()) return;
  showStatus();
  if (!isLost) return;
  planNext();
  // After the request that has just failed, which the engine is about to answer.
  setTimeout(shell.refresh);
}

// Probes overlap, so that one that hangs on a dead network does not hold up the next.
async function probe() {
  planNext();
  const answer = await askServer({ method: "GET", path: "/now" }, PROBE_PATIENCE_MS);
  if (answer?.status === 200 && (!connection.reachable || held.unsettled().length)) sync();
}

function planNext() {
  clearTimeout(timer);
  const isUrgent = held.all("on-phone").length && !connection.otherRelease;
  if (!connection.reachable || held.unsettled().length)
    timer = setTimeout(probe, isUrgent ? PROBE_MS : LOOK_AGAIN_MS);
}

async function sync() {
  syncAgain = true;
  if (syncing) return;
  syncing = true;
  while (syncAgain) {
    syncAgain = false;
    await syncOnce();
  }
  syncing = false;
  planNext();
}

// What the table is waiting for goes first, and the rest of the history after it.
async function syncOnce() {
  await connection.heard;
  await sayWhatIsErased();
  await sendLanguage(); // First, so that "Saved everywhere" holds for the language too.
  const games = [...held.unsettled().map(({ game }) => game), current().dataset.game].filter(
    Boolean,
  );
  const { done } = games.length ? await engine.call("sync", [...new Set(games)]) : { done: true };
  if (done || connection.otherRelease) {
    setReachable(true);
    returnToServer();
    if (connection.behind) takeFromPage();
  }
  if (!done || !syncEverything) return void attention.askOnce(shell);
  // One question should cover all the games that a server has lost, so then it waits for the rest.
  if (!held.all("only-here").length) attention.askOnce(shell);
  syncEverything = !(await engine.call("sync", [])).done;
  attention.askOnce(shell);
  if (syncEverything || storage.get(TOLD)) return;
  storage.set(TOLD, true);
  sayBriefly("worksOffline");
}

/** Only a page from the server hears of what other phones do. */
function returnToServer() {
  const { fromPhone, game } = current().dataset;
  const isServers = !held.has(game) || connection.otherRelease;
  if (fromPhone !== undefined && isServers) shell.refresh();
}

async function sayWhatIsErased() {
  const games = held.all().map(({ game }) => game);
  const { ids = [] } = await engine.call("missing", games);
  const lost = held.all().some(({ game, saved }) => ids.includes(game) && saved !== "everywhere");
  ids.forEach(held.remove);
  showStatus();
  if (lost) await askWith("erased");
}

async function sendLanguage() {
  const language = storage.get(NEW_LANGUAGE);
  const body = new URLSearchParams({ language });
  if (language && (await askServer({ method: "POST", path: "/language", body })))
    storage.remove(NEW_LANGUAGE);
}

/** @param {import("./engine.js").Change} change */
function onChange(change) {
  const wasHeld = held.has(change.game);
  const isNews = !held.all("only-here").length;
  held.note(change);
  showStatus();
  if (change.saved === "only-here" && isNews) syncAll();
  else if (change.saved === "on-phone" && connection.reachable) sync();
  else if (held.has(change.game) !== wasHeld) planNext();
}

/** A keeper's page from the server carries the game's newest entries. */
function takeFromPage() {
  const { game, snapshot } = current().dataset;
  if (!snapshot || (held.has(game) && !connection.otherRelease)) return;
  connection.heard = engine.call("take", savedGame(snapshot)).then(({ done }) => {
    const isNews = game !== lastHeard || (!done && connection.behind !== game);
    [connection.behind, lastHeard] = [done ? null : game, game];
    if (isNews && connection.reachable) sync();
  });
}

/** Puts together the parts that screens/frame/snapshot.py made. @param {string} snapshot */
function savedGame(snapshot) {
  const { dataset, children } = /** @type {HTMLElement} */ (document.getElementById("log"));
  const log = [.../** @type {HTMLCollectionOf<HTMLElement>} */ (children)].map(({ dataset }) => ({
    at: Number(dataset.at),
    event: JSON.parse(`${dataset.event}`),
    command_id: dataset.command,
    fingerprint: dataset.fingerprint,
  }));
  const [revision, since] = [Number(dataset.revision), Number(dataset.since)];
  return { ...JSON.parse(snapshot), revision, since, after: dataset.after, log };
}

function onShown() {
  const { game, screen = "", fromPhone } = current().dataset;
  if (fromPhone === undefined && screen !== "loading")
    storage.set(engine.LANGUAGE, storage.get(NEW_LANGUAGE) ?? current().lang);
  if (game !== connection.behind) connection.behind = null;
  takeFromPage();
  // The engine's answer may come after the server is back.
  if (connection.reachable) returnToServer();
  // Other members may have played, and these standings should still be there if the signal goes.
  if (fromPhone === undefined && screen === "club") syncAll();
  const release = connection.otherRelease;
  if (release && BETWEEN_GAMES.includes(screen) && storage.ofTab.get(RELOADED) !== release) {
    storage.ofTab.set(RELOADED, release);
    location.reload();
  }
}

function showStatus() {
  const tail = held.all("on-phone").length > 0;
  const undecidedTail = held.all("needs-attention").length + held.all("only-here").length > 0;
  setStatus({ tail, undecidedTail, playsOn: !(connection.reachable || wasAnswered) });
  const wanted = !connection.reachable || held.unsettled().length > 0;
  if (wanted !== phoneFirst) wanted ? caches.open(PHONE_FIRST) : caches.delete(PHONE_FIRST);
  phoneFirst = wanted;
}
