// A short label on any space.

import { byId, html, redraw } from "../dom.js";
import { _ } from "../i18n.js";
import { inputById, showValue } from "./fields.js";
import { say } from "./notices.js";

/** @import { Space, Tool } from "./types.js" */

/**
 * @param {import("./work.js").Work} work @param {import("./surface.js").Surface} surface
 * @param {() => void} toCentre the centre's words have a tab of their own
 * @returns {Tool}
 */
export function labelTool(work, surface, toCentre) {
  const [text, list] = [inputById("label-text"), inputById("label-space")];
  let chosenId = "";
  const chosen = () => surface.space(chosenId) ?? surface.spaces[0];

  /** @param {Space} space */
  function choose(space) {
    chosenId = space.id;
    say(space.name);
    surface.reveal(space);
    surface.mark();
    render();
  }

  /** @param {Space} space */
  function tap(space) {
    if (space.kind === "centre") return toCentre();
    choose(space);
    text.focus();
  }

  function render() {
    const { labels } = work.design;
    const spaces = surface.spaces.filter(({ kind }) => kind !== "centre");
    redraw(list, spaces.length, () => spaces.map(({ id, name }) => html("option", { value: id }, name)));
    showValue(list, chosen().id);
    showValue(text, labels[chosen().id] ?? "");
    redraw(byId("label-list"), [labels, spaces.length], () =>
      spaces
        .filter(({ id }) => labels[id]?.trim())
        .map((space) =>
          html("button", { title: space.name, onclick: () => tap(space) }, html("bdi", {}, labels[space.id])),
        ),
    );
  }

  list.addEventListener("change", () => choose(surface.space(list.value) ?? chosen()));
  text.addEventListener("input", () => {
    const { id } = chosen();
    work.change(({ design }) => (design.labels[id] = text.value), `label ${id}`);
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    byId("surface").focus();
  });

  return { tap, chosen, render, precise: () => true, open: () => say(_("Tap a space to write on it.")) };
}
