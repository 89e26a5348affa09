// Stores each tap, then sends them one at a time until all are answered.
import { ask, inTouch, notice } from "./notices.js";
import * as outbox from "./outbox.js";
import * as page from "./page.js";

const RETRY_MS = 2000;
const PENDING_AFTER_MS = 200;
let sending = null;
let retry;

export function tap(button, path, shell) {
  const { game, version } = page.current().dataset;
  const label = button.getAttribute("aria-label");
  outbox.add({ game, path, label, kind: button.dataset.tap, version: Number(version) });
  setTimeout(showPending, PENDING_AFTER_MS);
  flush(shell);
}

/** Resolves when the outbox is empty, or has to wait. */
export function flush(shell) {
  sending ??= sendAll(shell).finally(() => (sending = null));
  return sending;
}

async function sendAll(shell) {
  clearTimeout(retry);
  for (let first; (first = outbox.all()[0]); ) {
    const answered = await sendOne(first, shell);
    if (!answered || !outbox.all().length) showPending();
    if (!answered) return (retry = setTimeout(flush, RETRY_MS, shell));
  }
}

async function sendOne(first, shell) {
  const body = new URLSearchParams({ id: first.id, version: first.version });
  const answer = await shell.fetchPage({ method: "POST", path: first.path, body });
  if (!answer.page || answer.status >= 500 || answer.status === 429) {
    const problem = answer.page?.querySelector("[data-problem]");
    problem ? notice(problem.textContent) : inTouch(false);
    return false;
  }
  inTouch(true);
  if (answer.status === 200) {
    outbox.remove(first);
    page.update(answer.page);
    return true;
  }
  shell.refresh();
  if (answer.status === 409) {
    await settle(first.game, answer.page);
  } else {
    await ask("refused", answer.page, [first]);
    outbox.dropFirst(first.game);
  }
  return true;
}

// A dialog that is closed without a choice opens again: nothing is dropped in silence.
async function settle(game, conflict) {
  const taps = outbox.ofGame(game);
  const choice = await ask("conflict", conflict, taps);
  if (choice === "keep") outbox.rebase(game, Number(conflict.dataset.version));
  if (choice === "drop-first") outbox.dropFirst(game);
  if (choice === "drop") taps.forEach(outbox.remove);
}

export function showPending() {
  const line = document.querySelector("[data-pending]");
  if (!line) return;
  const labels = outbox.ofGame(page.current().dataset.game).map((waiting) => waiting.label);
  line.hidden = !labels.length;
  line.textContent = labels.length ? `${line.dataset.pending} (${labels.length}) ${labels.reverse().join(" · ")}` : "";
}

page.whenShown(() => {
  if (!sending || !document.querySelector("[data-pending][hidden]")) showPending();
});
