// What the designer says: a line under the board, and a notice for what went wrong.

import { byId, html, redraw, setText } from "../dom.js";

/** @param {string} text */
export function say(text) {
  setText(byId("said"), text);
}

/** @param {string} text none clears it @param {Record<string, () => unknown>} remedies buttons, by their words */
export function warn(text = "", remedies = {}) {
  const buttons = Object.entries(remedies).map(([words, onclick]) => html("button", { onclick }, words));
  redraw(byId("notice"), text, () => {
    if (text) byId("panels").scrollTo(0, 0);
    const actions = buttons.length > 0 && html("div", { class: "actions" }, ...buttons);
    return [text && html("div", { class: "alert error stack" }, text, actions)];
  });
}
