// A first page comes without the styles of parties and dealt games. See screens/assets.py.

let hasAll = Boolean(document.querySelector("link[rel=stylesheet][href$='/all.css']"));
/** @type {Promise<void> | null} */
let loading = null;

/**
 * What to wait for before this page is shown, if anything. After a failure the next page tries again.
 * @param {HTMLElement} page
 */
export function stylesFor({ dataset: { styles: href } }) {
  if (hasAll || !href) return null;
  loading ??= new Promise((resolve) => {
    // It repeats the first styles, and lies after them, so the order of all rules is its own.
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = (event) => {
      [hasAll, loading] = [/** @type {Event} */ (event).type === "load", null];
      resolve();
    };
    document.head.append(link);
  });
  return loading;
}
