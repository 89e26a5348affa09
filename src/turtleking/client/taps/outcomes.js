// Shows what the waiting taps lead to, before the answer comes: the row, the total and the next
// deal's number. They are looked up in what screens/play/taps/outcomes.py has put on the page.
import * as outbox from "./outbox.js";

/** Puts back what the page itself says. @param {HTMLElement} page */
export function hideOutcomes(page) {
  for (const row of page.querySelectorAll("tr.waiting")) row.remove();
  for (const part of page.querySelectorAll("[data-was]")) {
    part.textContent = part.getAttribute("data-was");
    part.removeAttribute("data-was");
  }
}

/** @param {HTMLElement} page @param {outbox.Tap[]} taps @param {string} word It says "waiting". */
export function showOutcomes(page, taps, word) {
  const form = document.getElementById("tap");
  if (!form || !taps.length) return;
  /** @type {Record<string, { sips: number, to: number[] }>} */
  const totals = JSON.parse(`${form.dataset.totals}`);
  const next = JSON.parse(`${form.dataset.next}`);
  const totalOf = (/** @type {number} */ player) =>
    page.querySelectorAll(`[data-total="${player}"]`);
  /** Null once a tap has led to something that the page does not tell. @type {number | null} */
  let deal = next.deal;
  for (const tap of taps) {
    const drink = outbox.drinkOf(tap);
    const effect = drink && totals[`${drink.outcome}`];
    addRow(page, drink && deal, word, drink?.player, effect ? `${effect.sips}` : tap.label);
    const total = drink && effect?.to[Number(totalOf(drink.player)[0]?.textContent)];
    if (deal && effect && total) {
      show(totalOf(drink.player), total);
      if (!(total in effect.to)) next.outs--;
      deal = next.outs ? deal + 1 : null;
    } else if (deal && tap === taps[0] && tap.kind === "undo" && next.undo) {
      show(totalOf(next.undo[0]), next.undo[1]);
      next.outs = next.undo[2];
      deal--;
    } else deal = null;
    const heading = deal && form.dataset.heading?.replace("#", `${deal}`);
    if (heading) show(page.querySelectorAll("#heading"), heading);
  }
}

/** @param {NodeListOf<Element>} parts @param {number | string} value */
function show(parts, value) {
  for (const part of parts) {
    if (!part.hasAttribute("data-was")) part.setAttribute("data-was", `${part.textContent}`);
    part.textContent = `${value}`;
  }
}

/**
 * With no `player`, the text lies across the whole row.
 * @param {HTMLElement} page @param {number | null} number @param {string} word
 * @param {number | undefined} player @param {string} text
 */
function addRow(page, number, word, player, text) {
  const row = /** @type {HTMLTableSectionElement | null} */ (
    page.querySelector("#deals")
  )?.insertRow();
  if (!row) return;
  const columns = [...page.querySelectorAll("#columns [data-player]")];
  row.className = "waiting";
  row.append(element("th", `${number ?? ""}`, element("small", word)));
  if (!player) Object.assign(row.insertCell(), { colSpan: columns.length }).append(text);
  for (const column of player ? columns : [])
    row.insertCell().append(column.id === `column-${player}` ? element("b", text) : "");
}

/** @param {string} tag @param {...(Node | string)} children */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
