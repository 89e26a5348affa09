// A paired TV follows its pairing when a keeper moves it to another table.
import { current, whenShown } from "../../../../client/page.js";
import { ofTab } from "../../../../client/storage.js";

const PAIRED = "turtleking:paired";

/** @param {import("../../../../client/shell.js").Shell} shell */
export function start(shell) {
  /** @type {string | undefined} */
  let askedAt;

  async function follow() {
    const { path, game, live, tableRevision } = current().dataset;
    const pairing = path === "/tv" ? game : live === "/tv" && ofTab.get(PAIRED)?.pairing;
    if (!pairing) return ofTab.remove(PAIRED);
    ofTab.set(PAIRED, { pairing, game });
    if (tableRevision === askedAt) return;
    askedAt = tableRevision;
    const { page, status } = await shell.fetchPage({ method: "GET", path: `/g/${pairing}/tv` });
    if (!status) askedAt = undefined;
    const isMoved = page?.dataset.live === "/tv" && page.dataset.game !== game;
    if (isMoved && current().dataset.game === game) shell.go(`${page.dataset.path}`, "replace");
  }

  // Another address has been typed in, so this is no longer the paired TV.
  if (ofTab.get(PAIRED)?.game !== current().dataset.game) ofTab.remove(PAIRED);
  whenShown(follow);
  follow();
}
