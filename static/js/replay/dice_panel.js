// The Dice tab: the one button, what it found, and everyone's counts.

import { byId, html, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { diceNote } from "../table/salt.js";
import { drawCounts } from "./counts.js";
import { checkNote, checkProof } from "./proof.js";

/** @import { Finding } from "./proof.js" */
/** @import { Script, Source } from "./types.js" */

const SIGNS = { pass: "✓", unsure: "?", fail: "✗" };

/** @param {Script} script @param {Source} source */
export function showDice(script, source) {
  const { proof } = script;
  byId("counts").replaceChildren(...drawCounts(script));
  byId(proof ? "proved" : "unproved").hidden = false;
  if (!proof) return;
  for (const [name, value] of Object.entries(proof)) setText(byId(`proof-${name}`), value);

  byId("check-dice").addEventListener("click", async () => {
    byId("findings").replaceChildren(html("p", {}, _("Throwing them all again…")));
    const witnessed = source.code ? checkNote(script, proof, diceNote(source.code), source.you) : [aboutAFile()];
    const findings = [...(await checkProof(script, proof)), ...witnessed];
    byId("findings").replaceChildren(drawVerdict(findings), html("ul", {}, ...findings.map(drawFinding)));
  });
}

/** @returns {Finding} */
function aboutAFile() {
  const text = _(
    "Anybody can make up a file that fits its own seal. Compare the seal below with the one that the table showed before the start.",
  );
  return { mark: "unsure", text };
}

/** @param {Finding[]} findings */
function drawVerdict(findings) {
  const [worst = "pass"] = ["fail", "unsure"].filter((mark) => findings.some((finding) => finding.mark === mark));
  const words = {
    pass: _("The dice check out: every throw was sealed before the game began."),
    unsure: _("Every throw matches the seal, but this browser cannot vouch for all of it."),
    fail: _("The dice do not check out."),
  }[worst];
  return html("p", { id: "dice-verdict", class: `verdict ${worst}` }, words);
}

/** @param {Finding} finding */
function drawFinding({ mark, text }) {
  const label = { pass: _("Passed"), unsure: _("Not checked"), fail: _("Failed") }[mark];
  const sign = html("span", { class: "sign", role: "img", "aria-label": label }, SIGNS[mark]);
  return html("li", { class: mark }, sign, html("span", {}, text));
}
