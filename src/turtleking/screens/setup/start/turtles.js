// A turtle on the start screen opens the picker. The choices go with the form, as JSON by name.
import { ask } from "../../../client/dialog.js";
import { onClick } from "../../../client/touches.js";
import { lookIn, show } from "../../frame/turtles/picker.js";

const field = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=turtles]"));
/** The name that each row had when its turtle was chosen. @type {WeakMap<Element, string>} */
const chosenAs = new WeakMap();

/** @param {HTMLInputElement} input @param {string} [look] The row's own, unless given. */
function keep(input, look) {
  const { [`${chosenAs.get(input)}`]: own, ...others } = JSON.parse(field().value || "{}");
  field().value = JSON.stringify({ ...others, [input.value]: look ?? own });
  chosenAs.set(input, input.value);
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

onClick("[data-pick]", async (/** @type {HTMLElement} */ button) => {
  const input = /** @type {HTMLInputElement} */ (button.closest("li")?.querySelector("input"));
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("picker"));
  const content = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const picker = /** @type {HTMLElement} */ (content.firstElementChild);
  content.dataset.title = input.value;
  show(picker, `${button.dataset.pick}`);
  if ((await ask(content)) === "save") keep(input, lookIn(picker));
});

// A turtle stays with its row when a slip in the name is mended.
addEventListener("input", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (chosenAs.has(input)) keep(input);
});
