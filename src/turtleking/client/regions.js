// Changes parts of the page. Nothing here reads the layout, so the browser works it out only once.

/**
 * What screens/regions.py sends: the steps from the page with one tag to the page with another.
 * @typedef {{ from: string, to: string, steps: Step[] }} Update
 * @typedef {[keyof typeof ACTIONS, string, any]} Step
 */

const HOLDS_STATE = "a, button, summary, [tabindex]";

/** @satisfies {Record<string, (region: HTMLElement, value: any) => void>} */
const ACTIONS = {
  replace(region, html) {
    const wanted = elementOf(html);
    // Morphing keeps focus and scrolling. A new element is quicker, and plays its animation.
    const isAlike = region.classList[0] === wanted.classList[0];
    if (isAlike && region.querySelector(HOLDS_STATE)) morph(region, wanted);
    else region.replaceWith(wanted);
  },
  set(region, attributes) {
    for (const [name, value] of Object.entries(attributes))
      value === null ? region.removeAttribute(name) : region.setAttribute(name, value);
  },
  before: (region, html) => region.before(elementOf(html)),
  append: (region, html) => region.append(elementOf(html)),
  remove: (region) => region.remove(),
};

/** @param {Step[]} steps */
export function apply(steps) {
  for (const [action, id, value] of steps) {
    // A layout need not have room for every region.
    const region = document.getElementById(id);
    if (region) ACTIONS[action](region, value);
  }
}

/** @param {Element} old @param {Element} wanted */
export function morph(old, wanted) {
  Idiomorph.morph(old, wanted, {
    callbacks: {
      beforeNodeMorphed: (from, to) => !from.isEqualNode(to),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

/** @param {string} html */
function elementOf(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return /** @type {Element} */ (template.content.firstElementChild);
}
