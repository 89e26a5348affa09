// Chooses which tables, or which page of names, the TV has room for just now.

const MOST_TABLES = 9;
// So few are drawn large, and finished tables then make way.
const FEW_TABLES = 3;
const TABLE_SECONDS = 8;

/** The ids that are shown, and when their turn began. */
let turn = { grid: "", ids: /** @type {string[]} */ ([]), began: 0 };

/** @param {HTMLElement} grid @param {number} now */
export function takeTurns(grid, now) {
  const all = [.../** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll("[data-in-turn]"))];
  const pageSeconds = Number(grid.dataset.turnSeconds);
  const [most, seconds] = pageSeconds ? [1, pageSeconds] : [MOST_TABLES, TABLE_SECONDS];
  const wanted = worthShowing(all, now);
  const kept = turn.grid === grid.id ? all.filter(({ id }) => turn.ids.includes(id)) : [];
  const isDue = !kept.length || Math.abs(now - turn.began) >= seconds;
  let shown = wanted.length <= most ? wanted : kept;
  if (wanted.length > most && isDue) shown = next(all, wanted, kept, most);
  if (shown !== kept) turn = { grid: grid.id, ids: shown.map(({ id }) => id), began: now };
  for (const each of all) each.classList.toggle("on", shown.includes(each));
  const count = pageSeconds ? "1" : `${shown.length}`;
  if (grid.dataset.shown !== count) grid.dataset.shown = count;
}

/** @param {HTMLElement[]} all @param {number} now */
function worthShowing(all, now) {
  const playing = all.filter(({ dataset }) => now < Number(dataset.rests ?? Infinity));
  const allFit = all.length <= (playing.length > FEW_TABLES ? MOST_TABLES : FEW_TABLES);
  return allFit || !playing.length ? all : playing;
}

/**
 * Those after the last that was shown. The turns are about equally full.
 * @param {HTMLElement[]} all @param {HTMLElement[]} wanted @param {HTMLElement[]} shown
 * @param {number} most
 */
function next(all, wanted, shown, most) {
  const last = all.indexOf(shown[shown.length - 1]);
  const later = wanted.filter((each) => all.indexOf(each) > last);
  const left = later.length ? later : wanted;
  return left.slice(0, Math.ceil(left.length / Math.ceil(left.length / most)));
}
