// The taps that have not been answered yet, oldest first. They outlive a reload.
// Each has a key of its own, so that two tabs cannot overwrite each other's.
import * as storage from "./storage.js";

const PREFIX = "turtleking:tap:";

export function all() {
  const taps = storage.keys(PREFIX).map(storage.get).filter(Boolean);
  return taps.sort((a, b) => a.order - b.order);
}

export const ofGame = (game) => all().filter((tap) => tap.game === game);

export function add(tap) {
  const waiting = ofGame(tap.game);
  const last = waiting.at(-1);
  // Only the first can have been sent, so an undo may simply take back a later one.
  if (tap.kind === "undo" && waiting.length > 1 && last.kind === "deal") return remove(last);
  // Each command raises the version by one, so this is what the last one's answer will give.
  const version = last ? last.version + 1 : tap.version;
  save({ ...tap, id: randomId(), version, order: (all().at(-1)?.order ?? 0) + 1 });
}

export function remove(tap) {
  storage.remove(PREFIX + tap.id);
}

/** Give up a game's first tap. The next takes its version, and so meets the same conflict. */
export function dropFirst(game) {
  const [first, second] = ofGame(game);
  if (!first) return;
  remove(first);
  // An undo of this tap would now take back something else.
  if (first.kind === "deal" && second?.kind === "undo") remove(second);
  rebase(game, first.version);
}

export function rebase(game, version) {
  ofGame(game).forEach((tap, index) => save({ ...tap, version: version + index }));
}

function save(tap) {
  storage.set(PREFIX + tap.id, tap);
}

// crypto.randomUUID is missing on plain http.
function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
