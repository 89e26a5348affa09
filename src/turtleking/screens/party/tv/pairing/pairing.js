// A paired TV follows its pairing when a keeper moves it to another table.
import { current, whenShown } from "../../../../client/page.js";
import { ofTab } from "../../../../client/storage.js";

const PAIRED = "turtleking:paired";

/** A tournament and its final are one place. @param {HTMLElement} page */
const placeOf = ({ dataset }) => dataset.tournament ?? dataset.game;

/** @param {import("../../../../client/shell.js").Shell} shell */
export function start(shell) {
  /** @type {string | undefined} */
  let askedAt;

  async function follow() {
    const { path, live, tableRevision } = current().dataset;
    const game = placeOf(current());
    const pairing = path === "/tv" ? game : live === "/tv" && ofTab.get(PAIRED)?.pairing;
    if (!pairing) return ofTab.remove(PAIRED);
    ofTab.set(PAIRED, { pairing, game });
    if (tableRevision === askedAt) return;
    askedAt = tableRevision;
    const { page, status } = await shell.fetchPage({ method: "GET", path: `/g/${pairing}/tv` });
    if (!status) askedAt = undefined;
    const isMoved = page?.dataset.live === "/tv" && placeOf(page) !== game;
    if (isMoved && placeOf(current()) === game) shell.go(`${page.dataset.path}`, "replace");
  }

  // Another address has been typed in, so this is no longer the paired TV.
  if (ofTab.get(PAIRED)?.game !== placeOf(current())) ofTab.remove(PAIRED);
  whenShown(follow);
  follow();
}
