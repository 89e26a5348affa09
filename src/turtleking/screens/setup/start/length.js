// A length in minutes sets the limit that goes with it.
import { onClick } from "../../../client/touches.js";

onClick("[data-limit]", (/** @type {HTMLElement} */ button) => {
  const limit = /** @type {HTMLInputElement} */ (document.getElementById("limit"));
  limit.value = `${button.dataset.limit}`;
  limit.dispatchEvent(new Event("input", { bubbles: true }));
});
