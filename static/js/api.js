import { _ } from "./i18n.js";

export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * Calls the API, and throws a `Refusal` whose message can be shown as it is.
 * @param {string} method @param {string} path under /api/v1 @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const screenKey = document.body.dataset.screenKey;
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/json" };
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: screenKey ? { ...headers, "X-Screen-Key": screenKey } : headers,
    body: body && JSON.stringify(body),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && (answer !== null || response.status === 204)) return answer;
  throw new Refusal(answer?.code ?? "unavailable", answer?.message ?? _("The site is not answering. Try again."));
}
