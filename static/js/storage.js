// What this browser remembers. Private windows may refuse, and then it lasts only as long as the page.

/** @type {Map<string, unknown>} */
const thisPage = new Map();

/** @param {string} key @param {any} [otherwise] @returns {any} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`veranda:${key}`) ?? "null") ?? thisPage.get(key) ?? otherwise;
  } catch {
    return thisPage.get(key) ?? otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  thisPage.set(key, value);
  try {
    localStorage.setItem(`veranda:${key}`, JSON.stringify(value));
  } catch {
    // Kept in `thisPage`.
  }
}
