// The Moves tab. It holds a page at a time, because a game can have 100,000 actions.

import { emblem } from "../board/pieces.js";
import { tell } from "../board/words.js";
import { byId, html, redraw } from "../dom.js";
import { _ } from "../i18n.js";
import { actorTag, bringBoardIntoView } from "./caption.js";

/** @import { Playback } from "./playback.js" */

const PAGE = 100;

/** @param {Playback} playback @returns {() => void} brings the current move into view */
export function showMoves(playback) {
  const list = byId("moves");
  const current = () => Math.max(1, playback.moment);
  const pageStart = () => PAGE * Math.floor((current() - 1) / PAGE);

  list.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    playback.seek(playback.moment + by);
  });
  byId("earlier").addEventListener("click", () => pageStart() && playback.seek(pageStart()));
  byId("later").addEventListener("click", () => playback.seek(pageStart() + PAGE + 1));

  function update() {
    if (byId("panel-moves").hidden) return;
    const [start, focused] = [pageStart(), list.contains(document.activeElement)];
    const moments = playback.script.steps.slice(start, start + PAGE).map((_step, n) => start + n + 1);
    redraw(list, [start, Boolean(playback.review)], () => moments.map((moment) => drawMove(playback, moment)));
    byId("earlier").setAttribute("aria-disabled", `${start === 0}`);
    byId("later").setAttribute("aria-disabled", `${start + PAGE >= playback.length}`);
    for (const [n, button] of list.querySelectorAll("button").entries()) {
      button.setAttribute("aria-current", moments[n] === playback.moment ? "step" : "false");
      button.tabIndex = moments[n] === current() ? 0 : -1;
      if (moments[n] !== current()) continue;
      if (focused) button.focus({ preventScroll: true });
      const above = button.offsetTop - list.scrollTop;
      if (above < 0 || above + button.offsetHeight > list.clientHeight) {
        list.scrollTop = button.offsetTop - list.clientHeight / 3;
      }
    }
  }
  playback.watch(update);
  return update;
}

/** @param {Playback} playback @param {number} moment */
function drawMove(playback, moment) {
  const { script, review, telling } = playback;
  const step = script.steps[moment - 1];
  const costly = review?.costliest.includes(moment - 1) && html("span", { class: "tag costly" }, _("Costly"));
  const onclick = () => {
    playback.stepTo(moment);
    bringBoardIntoView();
  };
  const parts = [
    html("span", { class: "number" }, moment),
    emblem(script.colours[step.seat]),
    html("span", {}, tell(step, telling), actorTag(step), costly),
  ];
  return html("li", {}, html("button", { type: "button", onclick }, ...parts));
}
