// Chooses which tables, or which page of names, the TV has room for just now.

const [MOST_TABLES, TABLES_IN_A_TURN] = [9, 8];
// So few are drawn large, and finished tables then make way.
const FEW_TABLES = 3;
const TABLE_SECONDS = 8;

/** What is shown, since when, and how many places the grid has for it. */
let turn = { grid: "", ids: /** @type {string[]} */ ([]), began: 0, places: 0 };

/** @param {HTMLElement} grid @param {number} now */
export function takeTurns(grid, now) {
  const all = [.../** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll("[data-in-turn]"))];
  const [wanted, pageSeconds] = [worthShowing(all, now), Number(grid.dataset.turnSeconds)];
  const shown = turn.grid === grid.id ? all.filter(({ id }) => turn.ids.includes(id)) : [];
  /** @param {HTMLElement[]} chosen @param {number} places */
  const begin = (chosen, places) => {
    turn = { grid: grid.id, ids: chosen.map(({ id }) => id), began: now, places };
  };
  if (wanted.length <= (pageSeconds ? 1 : MOST_TABLES)) begin(wanted, wanted.length);
  else if (!shown.length || Math.abs(now - turn.began) >= (pageSeconds || TABLE_SECONDS)) {
    const last = all.indexOf(shown[shown.length - 1]);
    const later = wanted.filter((each) => all.indexOf(each) > last);
    const left = later.length ? later : wanted;
    const places = pageSeconds ? 1 : evenly(wanted.length, TABLES_IN_A_TURN);
    begin(left.slice(0, evenly(left.length, places)), places);
  }
  for (const each of all) each.classList.toggle("on", turn.ids.includes(each.id));
  if (grid.dataset.shown !== `${turn.places}`) grid.dataset.shown = `${turn.places}`;
}

/** @param {HTMLElement[]} all @param {number} now */
function worthShowing(all, now) {
  const playing = all.filter(({ dataset }) => now < Number(dataset.rests ?? Infinity));
  const allFit = all.length <= (playing.length > FEW_TABLES ? MOST_TABLES : FEW_TABLES);
  return allFit || !playing.length ? all : playing;
}

/** How many to show at a time, so that the turns are about equally full.
 * @param {number} count @param {number} most */
function evenly(count, most) {
  return Math.ceil(count / Math.ceil(count / most));
}
