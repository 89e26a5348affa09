// The games, results and clubs that the phone holds more of than the server: unsent changes, a
// deal in progress, or the only copy. The engine answers for those. The list is kept outside it,
// since Python takes a while to start.
import * as storage from "../client/storage.js";

const PREFIX = "turtleking:held:";

/** @typedef {import("./engine.js").Change} Change */

/** @param {Change["saved"]} [saved] Only those that are saved so. @returns {Change[]} */
export function all(saved) {
  const held = storage.keys(PREFIX).map(storage.get).filter(Boolean);
  return held.filter((change) => !saved || change.saved === saved);
}

/** All but those that the server does not keep for this phone, which wait for a person. */
export const unsettled = () => all().filter(({ saved }) => saved !== "only-here");

/** @param {string | undefined} game */
export function has(game) {
  const change = storage.get(PREFIX + game);
  return Boolean(change && !change.watches);
}

/** @param {Change} change */
export function note(change) {
  if (change.saved === "everywhere" && !change.dealing) remove(change.game);
  else storage.set(PREFIX + change.game, change);
}

/** @param {string} game */
export function remove(game) {
  storage.remove(PREFIX + game);
}
