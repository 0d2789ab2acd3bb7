// Tells a player who is still looking back at the last game that the others have asked for the next.

import { api } from "../api.js";
import { byId } from "../dom.js";
import { LiveSocket } from "../socket.js";

/** @param {string} code */
export function watchForRematch(code) {
  new LiveSocket(`/ws/v1/tables/${code}`, {
    message(message) {
      if (message.rematch_made) byId("rematch-news").hidden = false;
    },
  });
  byId("rematch").addEventListener("click", async () => {
    // After a refusal, the old table's page has the same button, and can say why.
    const next = await api("POST", `/tables/${code}/rematch`, {}).catch(() => ({ code }));
    location.assign(`/t/${next.code}`);
  });
}
