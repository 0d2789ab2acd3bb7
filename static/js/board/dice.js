// Dice, and the cup that Ludi throws them from.

import { svg } from "../dom.js";

/** Pips by their place in a 3 by 3 grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 draws a blank die */
export function drawDie(face) {
  const pips = PIPS[face].map((at) =>
    svg("circle", { cx: 27 + 23 * (at % 3), cy: 27 + 23 * Math.floor(at / 3), r: 9 }),
  );
  const body = svg("rect", { x: 4, y: 4, width: 92, height: 92, rx: 20 });
  return svg("svg", { class: "die", viewBox: "0 0 100 100", "aria-hidden": true, "data-face": face }, body, ...pips);
}

export function drawCup() {
  return svg(
    "svg",
    { class: "cup", viewBox: "0 0 100 100", "aria-hidden": true },
    svg("path", { d: "M24 6H76L92 92H8Z", fill: "#17150f", stroke: "#fed100", "stroke-width": 3 }),
    svg("path", { d: "M17 44H83L86 60H14Z", fill: "#009b3a" }),
    svg("rect", { x: 3, y: 86, width: 94, height: 12, rx: 6, fill: "#fed100" }),
  );
}
