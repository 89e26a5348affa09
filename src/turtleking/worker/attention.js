// Asks the keeper about what the server has not taken: a tail, or games that it does not keep.
import { askForm } from "../client/dialog.js";
import { current, parse } from "../client/page.js";
import { here } from "../client/shell.js";
import * as engine from "./engine.js";
import * as held from "./held.js";

const ONLY_HERE = "/only-here";
const LISTS = ["home", "club", "history", "problem"];

/** @typedef {import("../client/shell.js").Shell} Shell */

/** The addresses of the questions that have been put off. @type {Set<string>} */
const putOff = new Set();
let asking = false;

/** @param {Shell} shell */
export function askAgain(shell) {
  putOff.clear();
  return askOnce(shell);
}

function questions() {
  const tails = held.all("needs-attention").map(({ game }) => `/g/${game}/attention`);
  return held.all("only-here").length ? [...tails, ONLY_HERE] : tails;
}

/** @param {Shell} shell */
export async function askOnce(shell) {
  for (const path of putOff) if (!questions().includes(path)) putOff.delete(path);
  if (asking) return;
  asking = true;
  const next = () => questions().find((path) => !putOff.has(path));
  for (let path = next(); path; path = next()) {
    const isSettled = await (path === ONLY_HERE ? settleGames(shell) : settleTail(path, shell));
    if (!isSettled) putOff.add(path);
  }
  asking = false;
}

/** Resolves to whether a choice was made. @param {string} path @param {Shell} shell */
async function settleTail(path, shell) {
  const answer = await askUntilAnswered(path);
  const { game, path: landed = "" } = parse(answer?.text ?? "")?.dataset ?? {};
  const shown = current().dataset.game;
  if (answer?.status === 200 && path.includes(`/${shown}/`) && game !== shown)
    shell.go(landed, "replace");
  return Boolean(answer) && answer?.status !== 503;
}

/** @param {Shell} shell */
async function settleGames(shell) {
  // A list from the server lacks these games, and the engine's has them.
  const showList = () =>
    LISTS.includes(`${current().dataset.screen}`) && shell.go(here(), "replace");
  if (!("fromPhone" in current().dataset)) await showList();
  const answer = await askUntilAnswered(ONLY_HERE, async (body) => {
    body.set("game", current().dataset.game ?? "");
    // Another keeper may have put some of them back while the question was open.
    await engine.call("sync", []);
  });
  if (!answer) return false;
  const { game, path = "" } = parse(answer.text ?? "")?.dataset ?? {};
  if (game) shell.go(path, "replace");
  else showList() || shell.refresh();
  return answer.status !== 503;
}

/**
 * An answer can lead to another question, as when the ticked rows break the rules.
 * Resolves to the page that it ends in, or to null if it was put off.
 * @param {string} path @param {(body: URLSearchParams) => Promise<void>} [beforeSending]
 */
async function askUntilAnswered(path, beforeSending) {
  let page = await engine.send({ method: "GET", path });
  let answer = null;
  for (let question = questionIn(page); question; question = questionIn(page)) {
    const body = await askForm(question);
    if (body.get("choice") === "later") return null;
    await beforeSending?.(body);
    answer = page = await engine.send({ method: "POST", path, body });
  }
  return answer;
}

/** @param {import("../client/shell.js").Answer | null} page */
function questionIn(page) {
  return parse(page?.text ?? "")?.querySelector("[data-dialog]");
}
