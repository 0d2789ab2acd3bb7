// Short messages that float over the page and go by themselves.

import { byId, html } from "../dom.js";

const MOST_AT_ONCE = 3;

/** @param {string} text @param {string} kind a class for the stylesheet */
export function notify(text, kind = "problem") {
  // Inside an open dialog, or it would be hidden behind it.
  const host = document.querySelector("dialog[open] .notices") ?? byId("notices");
  const notice = host.appendChild(html("p", { class: `notice ${kind}` }, text));
  while (host.children.length > MOST_AT_ONCE) host.children[0].remove();
  setTimeout(() => notice.remove(), kind === "problem" ? 6000 : 3500);
}
