// The chart of winning chances, which is also the scrubber, and the players under it.

import { emblem } from "../board/pieces.js";
import { tell } from "../board/words.js";
import { byId, html, setText, svg } from "../dom.js";
import { _ } from "../i18n.js";
import { nameTag, percent, sidesOf } from "./people.js";

/** @import { Playback } from "./playback.js" */
/** @import { Review, Script } from "./types.js" */

const WIDTH = 1000;
const HEIGHT = 100;
const MOST_POINTS = 400;
const SIDEWAYS_PX = 6; // a finger that moves less may be scrolling the page

/** @param {Playback} playback */
export function showTimeline(playback) {
  const { script, length } = playback;
  const slider = /** @type {HTMLInputElement} */ (byId("scrubber"));
  slider.max = `${length}`;
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  listenForDrags(byId("timeline"), (share) => {
    slider.focus({ preventScroll: true });
    playback.seek(Math.round(share * length));
  });

  const figures = script.names.map(() => html("span", { class: "chance" }));
  byId("standing").replaceChildren(...figures.map((figure, seat) => html("li", {}, nameTag(script, seat), figure)));

  let charted = false;
  playback.watch(() => {
    const { moment, review, chances, lastStep } = playback;
    if (review && !charted) drawChart(script, review);
    charted = Boolean(review);
    const where = _("Step {moment} of {length}", { moment, length });
    setText(byId("where"), where);
    byId("where").classList.toggle("aside", moment < length / 2);
    byId("timeline").style.setProperty("--share", `${moment / (length || 1)}`);
    for (const [seat, figure] of figures.entries()) setText(figure, chances ? percent(chances[seat]) : "");
    // A screen reader reads out each change of a focused slider.
    if (playback.playing) return;
    slider.value = `${moment}`;
    slider.setAttribute("aria-valuetext", lastStep ? `${where}. ${tell(lastStep, playback.telling)}` : where);
  });
}

/** @param {HTMLElement} area @param {(share: number) => void} dragged */
function listenForDrags(area, dragged) {
  /** @type {number | null} */
  let from = null;
  let sliding = false;
  /** @param {PointerEvent} event */
  const report = ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    dragged((clientX - left) / width);
  };
  area.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.preventDefault();
    area.setPointerCapture(event.pointerId);
    [from, sliding] = [event.clientX, event.pointerType === "mouse"];
    if (sliding) report(event);
  });
  area.addEventListener("pointermove", (event) => {
    if (from === null) return;
    sliding ||= Math.abs(event.clientX - from) > SIDEWAYS_PX;
    if (sliding) report(event);
  });
  area.addEventListener("pointerup", (event) => from !== null && report(event));
  area.addEventListener("lostpointercapture", () => {
    from = null;
  });
}

/** A band for each side, as thick as its chance. @param {Script} script @param {Review} review */
function drawChart(script, { start, actions, complete }) {
  const sides = sidesOf(script);
  const length = script.steps.length || 1;
  const stride = Math.ceil(actions.length / MOST_POINTS);
  const samples = [start, ...actions.map(({ chances }) => chances)]
    .map((chances, moment) => ({ chances, x: (WIDTH * moment) / length }))
    .filter((_sample, moment) => moment % stride === 0 || moment === actions.length);
  if (complete) samples.push({ ...samples[samples.length - 1], x: WIDTH });

  /** The lower edge of this many bands. @param {number} bands */
  const edge = (bands) =>
    samples.map(({ chances, x }) => {
      const y = HEIGHT * chances.slice(0, bands).reduce((sum, chance) => sum + chance, 0);
      return `${x.toFixed(1)},${y.toFixed(1)}`;
    });
  const bands = sides.map((side) =>
    svg("polygon", { class: script.colours[side], points: [...edge(side), ...edge(side + 1).reverse()].join(" ") }),
  );
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true };
  byId("chart").replaceChildren(svg("svg", frame, ...bands));
  byId("chart-key").replaceChildren(...sides.map((side) => emblem(script.colours[side])));
  byId("standing").setAttribute("aria-label", _("Each player’s chance of winning"));
}
