// What happens around the game: people coming and going, a pause, and being only a watcher.

import { byId, dialogById, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { notify } from "./notices.js";

/** @import { Seat, Table } from "../types.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session @param {boolean} signedIn */
export function tellNews(session, signedIn) {
  /** @type {Table | undefined} */
  let before;
  session.watch(() => {
    const { table, isScreen } = session;
    const playing = table.status === "playing";
    for (const [index, seat] of table.seats.entries()) {
      const was = playing && before?.status === "playing" && before.seats[index];
      const news = was && seat && index !== table.you && changeOf(was, seat);
      if (was && seat?.name !== was.name) dialogById("seat-link-dialog").close();
      if (news) notify(news, `said ${seat.colour}`);
    }
    before = table;

    byId("board").dataset.curtain = playing && table.paused_until ? _("Paused") : "";
    const watching = table.you === null && !isScreen;
    byId("watching").hidden = !(watching && playing);
    const seatLink = table.kind !== "public" && _("To play, ask the host for a seat link.");
    setText(byId("watching-words"), [_("You are watching."), seatLink].filter(Boolean).join(" "));
    const couldCheer = watching && table.kind === "party" && !signedIn;
    for (const link of document.querySelectorAll(".cheer")) link.toggleAttribute("hidden", !couldCheer);
    byId("no-voice").hidden = couldCheer || !byId("reactions").hidden;
  });
}

/** @param {Seat} was @param {Seat} seat */
function changeOf(was, seat) {
  const names = { name: seat.name, before: was.name };
  if (seat.left && !was.left) return _("{name} has left. A computer plays on.", { name: was.name });
  if (seat.name !== was.name) return _("{name} now has {before}’s seat.", names);
  if (seat.control === was.control) return null;
  return seat.control === "computer" ? _("A computer is playing for {name}.", names) : _("{name} is back.", names);
}
