// Refuses a file that is too large before a phone spends minutes sending it.

import { byId, setText } from "../dom.js";

const input = /** @type {HTMLInputElement} */ (byId("record"));
const { maxBytes, tooLarge = "" } = input.dataset;

input.addEventListener("change", () => {
  const problem = (input.files?.[0]?.size ?? 0) > Number(maxBytes) ? tooLarge : "";
  input.setCustomValidity(problem);
  input.setAttribute("aria-invalid", `${Boolean(problem)}`);
  setText(byId("problem"), problem);
  byId("problem").hidden = !problem;
});
