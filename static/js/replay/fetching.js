import { _ } from "../i18n.js";

/** Throws an error whose message can be shown as it is. @param {string} url @returns {Promise<any>} */
export async function fetchJson(url) {
  const response = await fetch(url).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.message ?? _("The site is not answering. Try again."));
}
