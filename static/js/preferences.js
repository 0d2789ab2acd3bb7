import { pageData } from "./dom.js";

/** @type {{ sound: boolean, vibration: boolean, auto_move: boolean, reduced_motion: boolean }} */
export const preferences = pageData("preferences");

export function prefersStillness() {
  return preferences.reduced_motion || matchMedia("(prefers-reduced-motion: reduce)").matches;
}
