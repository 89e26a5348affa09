// Starts the worker that runs Python, and carries calls to it and word of changes from it.
import { clock } from "../client/clock.js";
import { hideProgress, showProgress } from "../client/progress.js";
import * as storage from "../client/storage.js";
import { hasServer } from "./install.js";
import { tellOfTouches } from "./steps.js";

export const LANGUAGE = "turtleking:language";
const MOST_RESTARTS = 3;
const START_MS = 30_000;

/**
 * @typedef {object} Change
 * @property {string} game The id of a game, a result or a club.
 * @property {number} revision
 * @property {"everywhere" | "on-phone" | "needs-attention" | "only-here"} saved
 * @property {boolean} dealing Whether a deal is in progress on this phone.
 * @property {boolean} [watches] Whether it goes on at the server, with this phone as a watcher.
 *
 * @typedef {object} Call
 * @property {{ number: number, method: string, message: any, upload?: ArrayBuffer }} posted
 * @property {(answer: any) => void} resolve
 */

const otherTabs = new BroadcastChannel("turtleking-changes");
/** By their numbers. @type {Map<number, Call>} */
const waiting = new Map();
/** @type {((change: Change) => void)[]} */
const listeners = [];
/** @type {Worker | null} */
let worker = null;
let count = 0;
let restarts = 0;
let ready = false;
/** @type {ReturnType<typeof setTimeout>} */
let watchdog;

export const isStarted = () => worker !== null;
/** Whether Python has got as far as answering. */
export const isReady = () => ready;

/** @param {(change: Change) => void} listener Hears of changes in other tabs too. */
export function whenChanged(listener) {
  listeners.push(listener);
}

/** @param {boolean} kept Whether its files are on the phone, where compiled ones can join them. */
export function start(kept) {
  worker = spawn("worker.js");
  // Each try gets longer, in case the phone is only slow, and so does one that must fetch its files.
  const patience = START_MS * 2 ** restarts * (kept ? 1 : 10);
  watchdog = clock.after(patience, () => restart(kept, "It did not start in time"));
  worker.onerror = (event) => {
    event.preventDefault();
    restart(kept, event.message || "Its script did not load");
  };
  worker.onmessage = ({ data }) => {
    if (data.number) waiting.get(data.number)?.resolve(data);
    if (data.progress) showProgress(data.progress);
    if (data.failed) console.error(data.failed);
    if (data.stopped) restart(kept, data.stopped);
    if (data.started) {
      ready = true;
      clock.cancel(watchdog);
      if (kept && !data.compiled) spawn("compiler.js");
    }
    if (data.game) {
      otherTabs.postMessage(data);
      tell(data);
    }
  };
}

/**
 * The games are in storage, so a new worker can take over.
 * @param {boolean} kept @param {string} cause
 */
function restart(kept, cause) {
  console.error(`The engine has stopped: ${cause}`);
  if (worker) worker.onerror = worker.onmessage = null;
  worker?.terminate();
  worker = null;
  ready = false;
  clock.cancel(watchdog);
  if (restarts++ < MOST_RESTARTS) start(kept);
  for (const { posted, resolve } of waiting.values()) {
    // A form may have been taken already. A tap has an id, and counts once however often it comes.
    const isForm = posted.message.method === "POST" && !posted.message.isTap;
    if (isStarted() && !isForm) post(posted);
    else resolve({ failed: true });
  }
}

/** @param {Call["posted"]} posted */
function post(posted) {
  worker?.postMessage(posted);
}

/** @param {string} script */
function spawn(script) {
  const name = hasServer ? "replica" : "pocket";
  return new Worker(new URL(script, import.meta.url), { type: "module", name });
}

/** @param {Change} change */
function tell(change) {
  for (const listener of listeners) listener(change);
}

/**
 * Calls a method of `App` in app.py. Gives `failed` if Python could not answer.
 * @param {"send" | "take" | "sync" | "missing"} method @param {any} message @param {ArrayBuffer} [upload]
 * @returns {Promise<any>}
 */
export async function call(method, message, upload) {
  if (!isStarted()) return { failed: true };
  const posted = { number: ++count, method, message, upload };
  const answered = new Promise((resolve) => waiting.set(posted.number, { posted, resolve }));
  post(posted);
  return answered.finally(() => waiting.delete(posted.number));
}

/**
 * @param {import("../client/shell.js").Request} request
 * @returns {Promise<(import("../client/shell.js").Answer & { language?: string }) | null>}
 */
export async function send({ method, path, body, isTap }) {
  const form = new URLSearchParams();
  let upload;
  for (const [name, value] of body ?? []) {
    if (typeof value === "string") form.append(name, value);
    else if (value.name) upload = await value.arrayBuffer();
  }
  const [language, accepted] = [storage.get(LANGUAGE), navigator.languages.join()];
  const message = { method, path, isTap, form: `${form}`, language, accepted };
  const answer = await call("send", message, upload);
  hideProgress();
  if (answer.failed) return null;
  if (answer.language) storage.set(LANGUAGE, answer.language);
  if (!answer.filename)
    return { status: answer.status, text: answer.body, language: answer.language };
  return { file: new File([answer.body], answer.filename, { type: answer.media_type }) };
}

otherTabs.addEventListener("message", ({ data }) => tell(data));
tellOfTouches();
