// Counts the seconds to the next round, by the server's clock.
import { keepSet } from "../play/dealt_game/clock.js";
import { count } from "../play/dealt_game/countdown.js";

/** @param {import("../../client/shell.js").Shell} shell */
export function start(shell) {
  keepSet(shell);
  count();
}
