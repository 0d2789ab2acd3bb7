// This table's rules, with what differs from the usual first.

import { byId, html, setText } from "../dom.js";
import { _ } from "../i18n.js";

/** @import { Session } from "./session.js" */
/** @typedef {{ label: string, text: string, usual: boolean }} Rule */

/** @param {Session} session */
export function showRules(session) {
  let shown = "";
  session.watch(async () => {
    const { game, rules, turn_seconds: seconds, commitment, salt } = session.table;
    const clock = seconds ? _("Each roll and each move has {seconds} seconds.", { seconds }) : _("There is no clock.");
    for (const id of ["room-clock", "rules-clock"]) setText(byId(id), clock);
    for (const id of ["room-commitment", "rules-commitment"]) setText(byId(id), commitment);
    setText(byId("rules-salt"), salt ?? _("Fixed at the start."));
    byId("guide-link").setAttribute("href", `/how-to-play/${game}/`);

    const wanted = JSON.stringify([game, rules]);
    if (wanted === shown) return;
    shown = wanted;
    /** @type {Rule[] | null} */
    const lines = await session.get("rules").catch(() => null);
    if (shown !== wanted) return;
    if (!lines) {
      shown = "";
      return;
    }
    const unusual = lines.filter((line) => !line.usual);
    byId("rule-differences").replaceChildren(
      ...(unusual.length ? unusual.map(drawRule) : [html("li", {}, _("The usual rules."))]),
    );
    byId("all-rules").replaceChildren(...[...unusual, ...lines.filter((line) => line.usual)].map(drawRule));
  });
}

/** @param {Rule} rule */
function drawRule({ label, text, usual }) {
  return html(
    "li",
    {},
    html("b", {}, label),
    !usual && html("span", { class: "tag" }, _("House rule")),
    html("span", {}, text),
  );
}
