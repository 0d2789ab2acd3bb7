// What is drawn on the board besides the pieces: landing places, blocks, threats and arrows.

import { svg } from "../dom.js";

/** @import { Point } from "../types.js" */

/** @param {Point} at @param {number} radius */
const placed = ([x, y], radius) => `translate(${x} ${y}) scale(${radius / 100})`;

/**
 * Where pieces already stand it is a ring round them, so that it hides none.
 * @param {Point} at @param {number} radius @param {string} label @param {"empty" | "joining" | "capturing"} kind
 */
export function drawLanding(at, radius, label, kind) {
  const ring = svg("circle", { r: kind === "empty" ? 88 : 128, pathLength: 20 });
  const sights = kind === "capturing" && svg("path", { d: "M0-165V-100M0 165V100M-165 0H-100M165 0H100" });
  const number = kind === "empty" && svg("text", { y: 36 }, label);
  return svg("g", { class: `landing ${kind}`, transform: placed(at, radius) }, ring, sights, number);
}

/** A brick wall round the pieces. @param {Point} at */
export function drawBlock(at) {
  return svg(
    "g",
    { class: "block", transform: placed(at, 0.62) },
    svg("rect", { x: -100, y: -100, width: 200, height: 200, rx: 14 }),
    svg("path", {
      d: "M-100-50H100M-100 0H100M-100 50H100M-33-100V-50M45-100V-50M-66-50V0M66 0V50M33 50V100M-45 50V100",
    }),
  );
}

/** @param {Point[]} outline */
export function drawThreat(outline) {
  return svg("polygon", { class: "threat", points: outline.join(" ") });
}

/** @param {Point[]} path @param {string} kind a class for the stylesheet */
export function drawArrow(path, kind) {
  const [[fromX, fromY], [x, y]] = path.slice(-2);
  const angle = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const head = { d: "M-.32-.3L.05 0L-.32.3", transform: `translate(${x} ${y}) rotate(${angle})` };
  const strokes = ["arrow-halo", "arrow-line"].map((name) =>
    svg("g", { class: name }, svg("polyline", { points: path.join(" ") }), svg("path", head)),
  );
  return svg("g", { class: `arrow ${kind}` }, ...strokes);
}

/** @param {Point} at @param {string} kind */
export function drawBurst(at, kind) {
  const rays = Array.from({ length: 10 }, (_unused, n) =>
    svg("path", { d: "M-14-95L0-210L14-95Z", transform: `rotate(${36 * n})` }),
  );
  return svg("g", { transform: placed(at, 0.5) }, svg("g", { class: `burst ${kind}` }, ...rays));
}
