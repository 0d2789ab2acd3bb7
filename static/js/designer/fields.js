// The designer's form controls.

import { byId } from "../dom.js";

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} selector */
export function inputs(selector) {
  return /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Leaves a field alone if it already says so, which keeps the caret. @param {HTMLInputElement} input @param {string} value */
export function showValue(input, value) {
  if (input.type === "radio") input.checked = input.value === value;
  else if (input.value !== value) input.value = value;
}

/** @param {string} name */
export function chosenValue(name) {
  return inputs(`[name="${name}"]:checked`)[0].value;
}
