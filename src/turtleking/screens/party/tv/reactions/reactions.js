// Pops each new reaction up for a moment. It lies outside the page, so no update disturbs it.
import { current, whenShown } from "../../../../client/page.js";
import * as clock from "../../../play/dealt_game/clock.js";

const SECONDS = 3;
// Those that come one after another get places far apart.
const LANES = [1, 6, 3, 8, 2, 7, 4, 5];

const onPage = () => [
  .../** @type {NodeListOf<HTMLTemplateElement>} */ (current().querySelectorAll("[data-reaction]")),
];

let seen = onPage().map(({ id }) => id);
let count = 0;

/** @param {HTMLTemplateElement} template */
function popUp(template) {
  const reaction = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  reaction.style.setProperty("--lane", `${LANES[count++ % LANES.length]}`);
  document.body.append(reaction);
  setTimeout(() => reaction.remove(), 1000 * SECONDS);
}

// A TV that has been away or out of touch gets those that it missed, and passes over them.
const isOld = (/** @type {HTMLElement} */ { dataset }) =>
  clock.isSet() && clock.now() > Number(dataset.reaction) + SECONDS;

whenShown(() => {
  const all = onPage();
  for (const each of all) if (!seen.includes(each.id) && !isOld(each)) popUp(each);
  if (all.length) seen = all.map(({ id }) => id);
});
