// Stores each tap, then sends a game's taps together until they are answered.
import { clock } from "../clock.js";
import { askForm, askWith } from "../dialog.js";
import * as page from "../page.js";
import { inTouch, setStatus } from "../status.js";
import * as outbox from "./outbox.js";
import { markSeen, seenOf } from "./seen.js";
import { showWaiting, showWaitingSoon } from "./waiting.js";

const RETRY_MS = 2000;
const MOST_AT_ONCE = 100;

/** @typedef {import("../shell.js").Shell} Shell */

/** The games whose keeper has put off a question. Their taps wait. @type {Set<string>} */
const undecided = new Set();
/** @type {Promise<void> | null} */
let sending = null;
/** @type {ReturnType<typeof setTimeout>} */
let retry;

/** @param {HTMLElement} button @param {string} path @param {Shell} shell */
export function tap(button, path, shell) {
  const { game = "", version } = page.current().dataset;
  const seen = seenOf(game);
  const kind = /** @type {outbox.Tap["kind"]} */ (button.dataset.tap);
  const label = button.getAttribute("aria-label") ?? "";
  const id = outbox.add({
    game,
    kind,
    path,
    label,
    version: Number(version),
    seen: seen?.version ?? Number(version),
    after: seen?.lastTap,
  });
  markSeen(game, 0, id);
  showWaitingSoon();
  undecided.delete(game);
  flush(shell);
}

/** @param {Shell} shell */
export function askAgain(shell) {
  undecided.clear();
  flush(shell);
}

/** Resolves when the outbox is empty, or has to wait. @param {Shell} shell */
export function flush(shell) {
  sending ??= sendAll(shell).finally(() => (sending = null));
  return sending;
}

/** @param {Shell} shell */
async function sendAll(shell) {
  clock.cancel(retry);
  const next = () => outbox.all().find(({ game }) => !undecided.has(game));
  for (let first = next(); first; first = next()) {
    showUndecided();
    const answered = await send(
      first.game,
      outbox.ofGame(first.game).slice(0, MOST_AT_ONCE),
      shell,
    );
    showWaiting();
    if (!answered) {
      retry = clock.after(RETRY_MS, () => flush(shell));
      break;
    }
  }
  showUndecided();
}

/**
 * Resolves to whether there was an answer.
 * @param {string} game @param {outbox.Tap[]} taps @param {Shell} shell
 * @param {URLSearchParams} [body] The answer to a question about these taps.
 * @returns {Promise<boolean>}
 */
async function send(game, taps, shell, body = new URLSearchParams(outbox.asForm(taps))) {
  const answer = await shell.change(`/g/${game}/taps`, body, true);
  if (answer.isMade) {
    taps.forEach(outbox.remove);
    inTouch(true);
    return true;
  }
  const problem = answer.page?.querySelector("[data-problem]")?.textContent;
  if (!answer.page || !answer.status || answer.status >= 500 || answer.status === 429) {
    if (problem) setStatus({ problem });
    else inTouch(false);
    return false;
  }
  inTouch(true);
  // Taps made while this request was on its way belong in the question too.
  if (outbox.ofGame(game).slice(0, MOST_AT_ONCE).length !== taps.length) return true;
  shell.refresh();
  showWaiting();
  const question = answer.page.querySelector("[data-dialog]");
  const fields = question ? await askForm(question) : undefined;
  const labels = outbox.standing(taps).map(({ label }) => label);
  const choice = fields?.get("choice") ?? (await askWith("taps-refused", problem, labels));
  const version = answer.page.dataset.version;
  if (version && seenOf(game)) markSeen(game, Number(version));
  if (choice === "later") undecided.add(game);
  else if (choice === "drop") taps.forEach(outbox.remove);
  else return send(game, taps, shell, fields);
  return true;
}

function showUndecided() {
  setStatus({ undecidedTaps: undecided.size > 0 });
}

// The socket may show a tap as recorded while its own answer is still on its way, or lost.
page.whenShown(({ dataset: { game, lastTap } }) => {
  const taps = outbox.ofGame(game);
  taps.slice(0, taps.findIndex(({ id }) => id === lastTap) + 1).forEach(outbox.remove);
  showWaiting();
  showUndecided();
});
