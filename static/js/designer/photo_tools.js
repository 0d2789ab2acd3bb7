// The corners' photos, and the choice of centre.

import { byId, html, redraw } from "../dom.js";
import { _ } from "../i18n.js";
import { inputById, inputs, showValue } from "./fields.js";
import { say } from "./notices.js";

/** @import { PhotoControls } from "./photo_controls.js" */
/** @import { Space, Tool } from "./types.js" */

/** @param {PhotoControls} controls @param {() => void} toCentre @returns {Tool} */
export function cornerTool(controls, toCentre) {
  const { work, surface } = controls;
  let chosenId = "yard-0";
  const chosen = () => surface.space(chosenId) ?? surface.spaces[0];

  /** @param {Space} space */
  function tap(space) {
    if (space.kind === "centre") return toCentre();
    if (space.kind !== "yard") return;
    chosenId = space.id;
    say(controls.shows(space.id) ? _("Drag it to move. Pinch or scroll to zoom.") : space.name);
    surface.reveal(space);
    surface.mark();
    render();
  }

  function render() {
    const corners = surface.spaces.filter(({ kind }) => kind === "yard");
    controls.place = chosen().id;
    redraw(byId("corners"), [corners.length, controls.place], () => [
      html("span", { "aria-hidden": true }, _("Corner")),
      ...corners.map((space, index) => {
        const state = { "data-key": space.id, "aria-label": space.name, "aria-pressed": space.id === controls.place };
        return html("button", { ...state, onclick: () => tap(space) }, index + 1);
      }),
    ]);
    controls.render("corner-photo");
  }

  return {
    tap,
    chosen,
    render,
    drag: (across, down, growth) => controls.drag(across, down, growth),
    grab(space) {
      if (space.kind !== "yard" || !controls.shows(space.id)) return false;
      tap(space);
      work.endGesture();
      return true;
    },
    open() {
      surface.zoomOut();
      say(_("Tap a corner, then add its photo."));
    },
  };
}

/** @param {PhotoControls} controls @returns {Tool} */
export function centreTool(controls) {
  const { work, surface } = controls;
  const fields = { kind: inputs("[name=centre-kind]"), motif: inputs("[name=motif]"), words: [inputById("words")] };
  const parts = /** @type {(keyof typeof fields)[]} */ (Object.keys(fields));
  for (const part of parts) {
    for (const field of fields[part]) {
      const gesture = part === "words" ? part : "";
      field.addEventListener("input", () => work.change(({ design }) => (design.centre[part] = field.value), gesture));
    }
  }
  return {
    chosen: () => surface.space("centre"),
    drag: (across, down, growth) => controls.drag(across, down, growth),
    grab(space) {
      work.endGesture();
      return space.kind === "centre" && controls.shows("centre");
    },
    open() {
      if (byId("surface").clientWidth < 500) surface.zoomIn(surface.space("centre"));
      say(_("Choose what goes in the centre."));
    },
    render() {
      const { centre } = work.design;
      for (const part of parts) for (const field of fields[part]) showValue(field, centre[part]);
      for (const kind of ["motif", "words", "photo"]) byId(`centre-${kind}`).hidden = centre.kind !== kind;
      controls.place = "centre";
      controls.render("centre-photo");
    },
  };
}
