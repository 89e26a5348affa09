// Hands a file to the person.
import { askWith } from "./dialog.js";

/** The status with which the server says that it has made a file, which can now be fetched. */
export const READY = 202;

/** Whether this is an app on an iPhone's home screen, where downloads do nothing. */
export const isOnHomeScreen = () => "standalone" in navigator && Boolean(navigator.standalone);

/**
 * Whether the browser should fetch this itself. A chat app's browser cannot save a `blob:`.
 * @param {string} path
 */
export function isFile(path) {
  return /^[^?]*\.(csv|json|xlsx)(\?|$)/.test(path) && !isOnHomeScreen();
}

/** @param {File} file */
export async function save(file) {
  if (isOnHomeScreen() && navigator.canShare?.({ files: [file] })) return share(file);
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

/** @param {File} file @returns {Promise<void>} */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    // The share sheet opens only straight after a tap, and the file may have taken longer.
    if (
      /** @type {Error} */ (error).name !== "AbortError" &&
      (await askWith("file-ready", file.name)) === "share"
    )
      await share(file);
  }
}
