// Makes a picture of the page's poster, and shares it. Plain http has no share sheet, and saves it.
import { whenShown } from "../../../client/page.js";
import { shared } from "../../../client/share.js";
import { onClick } from "../../../client/touches.js";

// In pixels. Chats shrink a taller picture, and it takes longer to make.
const [WIDEST, TALLEST, NARROWEST] = [1080, 1600, 720];

const FIRST_PAINT_MS = 100;

/** @type {Promise<Blob | null> | null} */
let drawnAhead = null;

const poster = () => /** @type {SVGSVGElement} */ (document.querySelector("svg#poster"));
/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  whenShown(prepare);
  prepare();
  let isSharing = false;
  onClick("[data-share-picture]", async (/** @type {HTMLElement} */ button) => {
    if (isSharing) return;
    isSharing = true;
    try {
      const png = (await drawnAhead) ?? (await picture());
      const file = new File([png], `${button.dataset.sharePicture}`, { type: "image/png" });
      if (!(await shared({ files: [file] }))) shell.save(file);
    } finally {
      isSharing = false;
    }
  });
}

// Drawn after the tap, a poster of 40 people takes a slowed phone over half a second.
function prepare() {
  const shown = poster();
  drawnAhead = null;
  if (!shown?.hasAttribute("data-draw-ahead")) fitTexts();
  else
    drawnAhead = new Promise((go) => setTimeout(go, FIRST_PAINT_MS))
      .then(() => (shown.isConnected ? picture() : null))
      .catch(() => null); // The page was left meanwhile.
}

/** Each text is made smaller until it is no wider than its `data-fit`, also in a hidden poster. */
async function fitTexts() {
  await document.fonts.ready;
  const pen = penOf(document.createElement("canvas"));
  const texts = [...(poster()?.querySelectorAll("text[data-fit]") ?? [])];
  const sizes = texts.map((text) => {
    pen.font = fontOf(text);
    const room = Number(text.getAttribute("data-fit")) / pen.measureText(text.textContent).width;
    return room < 1 && Math.floor(10 * room * Number.parseFloat(getComputedStyle(text).fontSize));
  });
  sizes.forEach((size, at) => {
    if (size) texts[at].setAttribute("font-size", `${size / 10}`);
  });
}

/** @returns {Promise<Blob>} */
async function picture() {
  await fitTexts();
  const { width, height } = poster().viewBox.baseVal;
  const canvas = document.createElement("canvas");
  const scale = Math.max(NARROWEST / width, Math.min(WIDEST / width, TALLEST / height));
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const pen = penOf(canvas);
  pen.drawImage(await drawings(canvas), 0, 0);
  pen.scale(scale, scale);
  for (const text of poster().querySelectorAll("text")) write(pen, text);
  return new Promise((resolve) => canvas.toBlob((png) => resolve(/** @type {Blob} */ (png))));
}

/** An image has none of the page's styles, drawings or fonts. @param {HTMLCanvasElement} canvas */
async function drawings({ width, height }) {
  const copy = /** @type {SVGSVGElement} */ (poster().cloneNode(true));
  const coloured = poster().querySelectorAll(".turtle, .curve");
  copy.querySelectorAll(".turtle, .curve").forEach((part, at) => {
    part.setAttribute("color", getComputedStyle(coloured[at]).color);
    part.setAttribute("overflow", "visible");
  });
  for (const text of copy.querySelectorAll("text")) text.remove();
  for (const part of document.querySelectorAll("#frame defs, #crown"))
    copy.append(part.cloneNode(true));
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  const svg = new XMLSerializer().serializeToString(copy);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  URL.revokeObjectURL(image.src);
  return image;
}

/** The phone's own fonts write it, so a name may be in any script.
 * @param {CanvasRenderingContext2D} pen @param {SVGTextElement} text */
function write(pen, text) {
  const { fill, textAnchor } = getComputedStyle(text);
  const shift = /** @type {SVGGElement} */ (text.parentNode).transform.baseVal.consolidate()
    ?.matrix;
  const [x, y] = ["x", "y"].map((name) => Number(text.getAttribute(name)));
  pen.font = fontOf(text);
  pen.fillStyle = fill;
  pen.textAlign = textAnchor === "middle" ? "center" : textAnchor === "end" ? "right" : "left";
  pen.fillText(`${text.textContent}`, x + (shift?.e ?? 0), y + (shift?.f ?? 0));
}

/** @param {Element} text */
function fontOf(text) {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(text);
  return `${fontWeight} ${fontSize} ${fontFamily}`;
}
