// The scenes' sounds, each a few notes: when it starts, for how long, and from which pitch to which.
import { note } from "../../../client/sound.js";

/** @type {Record<string, [OscillatorType, ...[number, number, number, number?][]]>} */
const SOUNDS = {
  arrival: ["sine", [0, 0.14, 380, 900]],
  shout: ["square", [0, 0.12, 660], [0.13, 0.12, 880], [0.26, 0.35, 880, 330]],
  showdown: ["sawtooth", [0, 0.2, 147], [0.25, 0.6, 110]],
  card: ["triangle", [0, 0.07, 900, 300]],
  suspense: [
    "triangle",
    [0, 0.15, 98],
    [0.25, 0.15, 98],
    [0.75, 0.15, 104],
    [1, 0.15, 104],
    [1.5, 0.15, 110],
    [1.75, 0.15, 110],
  ],
  drink: ["sine", [0, 0.16, 420, 140], [0.28, 0.16, 380, 120]],
  out: ["sawtooth", [0, 0.3, 294], [0.33, 0.3, 277], [0.66, 0.3, 262], [1, 0.9, 247, 196]],
  crown: [
    "square",
    [0, 0.15, 392],
    [0.17, 0.15, 523],
    [0.34, 0.15, 659],
    [0.51, 0.35, 784],
    [0.9, 0.15, 659],
    [1.07, 0.9, 784],
  ],
};

/** @param {string | undefined} name */
export function play(name) {
  if (!name) return;
  const [wave, ...notes] = SOUNDS[name];
  for (const [after, seconds, from, to = from] of notes) note({ wave, after, seconds, from, to });
}
