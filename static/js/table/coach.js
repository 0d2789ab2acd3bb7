// Hints, and shading the squares under threat.

import { byId, html, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { recall, remember } from "../storage.js";
import { notify } from "./notices.js";

/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Tray } from "./tray.js" */

/** @param {Session} session @param {Stage} stage @param {Tray} tray */
export function runCoach(session, stage, tray) {
  const shading = /** @type {HTMLInputElement} */ (byId("threats"));
  let hintedSeq = -1;
  let shaded = "";
  shading.checked = recall("threats", false);
  shading.addEventListener("change", () => {
    remember("threats", shading.checked);
    update();
  });
  byId("hint").addEventListener("click", askForHint);
  session.watch(update);
  stage.watch(update);

  function update() {
    const { table, isMyTurn } = session;
    const present = table.hints_allowed && table.status === "playing" && table.you !== null;
    byId("threats-option").hidden = byId("hint").hidden = !present;
    byId("hint").setAttribute("aria-disabled", `${!isMyTurn || table.state?.phase !== "move"}`);
    if (hintedSeq !== table.seq) stage.board?.point([]);
    if (stage.board && stage.settled) shade(present && shading.checked);
  }

  /** @param {boolean} on */
  async function shade(on) {
    const wanted = on ? JSON.stringify([session.table.board, session.table.state?.pieces]) : "";
    if (wanted === shaded) return;
    shaded = wanted;
    const answer = on ? await session.get("threats").catch(() => null) : null;
    if (shaded === wanted) stage.board?.shade(answer?.squares ?? []);
  }

  async function askForHint() {
    const hint = await session.get("hint").catch((refusal) => notify(refusal.message));
    const { seq, prospects, you } = session.table;
    const choice = prospects?.choices.find(({ piece, die }) => piece === hint?.piece && die === hint.die);
    if (!choice || hint.seq !== seq) return;
    hintedSeq = seq;
    tray.choose(choice.die);
    stage.board?.point([{ ...choice, seat: you ?? 0, kind: "better" }]);
    const words = _("Play the {die} with piece {piece}. {reason}", {
      die: choice.die,
      piece: choice.piece + 1,
      reason: hint.text,
    });
    setText(byId("happened"), words);
    byId("spoken").append(html("p", {}, words));
  }
}
