// Fits names into the poster, and makes a picture of it.
const SCALE = 3;

const poster = () => /** @type {SVGSVGElement} */ (document.querySelector("svg#story"));

export async function fitTexts() {
  await document.fonts.ready;
  for (const text of poster()?.querySelectorAll("text") ?? []) {
    const room = Number(text.dataset.fit ?? Infinity) / text.getComputedTextLength();
    const size = Number.parseFloat(getComputedStyle(text).fontSize);
    if (room < 1) text.setAttribute("font-size", `${Math.floor(10 * size * room) / 10}`);
  }
}

/** @param {string} name */
export async function picture(name) {
  await fitTexts();
  const { width, height } = poster().viewBox.baseVal;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * SCALE, height * SCALE];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(await drawings(canvas), 0, 0);
  pen.scale(SCALE, SCALE);
  for (const text of poster().querySelectorAll("text")) write(pen, text);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([png], name, { type: "image/png" });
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
  copy.append(/** @type {Element} */ (document.querySelector("#frame defs")).cloneNode(true));
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  const svg = new XMLSerializer().serializeToString(copy);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  URL.revokeObjectURL(image.src);
  return image;
}

/** @param {CanvasRenderingContext2D} pen @param {SVGTextElement} text */
function write(pen, text) {
  const { fontWeight, fontSize, fontFamily, fill, textAnchor } = getComputedStyle(text);
  const shift = /** @type {SVGGElement} */ (text.parentNode).transform.baseVal.consolidate()
    ?.matrix;
  const [x, y] = ["x", "y"].map((name) => Number(text.getAttribute(name)));
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  pen.fillStyle = fill;
  pen.textAlign = textAnchor === "middle" ? "center" : textAnchor === "end" ? "right" : "left";
  pen.fillText(`${text.textContent}`, x + (shift?.e ?? 0), y + (shift?.f ?? 0));
}
