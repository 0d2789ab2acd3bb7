// Django's catalogue (/translations.js) supplies `gettext`. xgettext finds text by the name `_`.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * Translates a text and fills in its {names}.
 * @param {string} text @param {Record<string, string | number>} values
 * @returns {string}
 */
export function _(text, values = {}) {
  const translated = /** @type {any} */ (globalThis).gettext?.(text) ?? text;
  return translated.replace(/\{(\w+)\}/g, (/** @type {string} */ _whole, /** @type {string} */ name) => {
    const value = String(values[name]);
    // Isolated, so that an Arabic or Hebrew name does not reorder the sentence around it.
    return RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
  });
}

/** "a, b and c" @param {(string | number)[]} items */
export function listOf(items) {
  return new Intl.ListFormat(document.documentElement.lang || "en").format(items.map(String));
}
