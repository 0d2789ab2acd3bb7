// The host's form: a preset fills in the rules, each rule explains itself, and the server checks as they change.

import { api } from "../api.js";
import { byId, pageData, setText } from "../dom.js";
import { _ } from "../i18n.js";

/** @typedef {{ slug: string, game: string, description: string, own: boolean, fields: Record<string, string> }} Preset */

const form = /** @type {HTMLFormElement} */ (byId("host-form"));
/** @type {{ presets: Preset[], clocks: Record<string, string> }} */
const { presets, clocks } = pageData("choices");
let clockChosen = false;
let checks = 0;
let timer = 0;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const chosenPreset = () => presets.find((preset) => preset.slug === field("preset").value);
const isPublic = () => field("kind").value === "public";

function applyPreset() {
  const preset = chosenPreset();
  if (!preset) return;
  field("game").value = preset.game;
  for (const [name, value] of Object.entries(preset.fields)) field(name).value = value;
}

/** Where one choice needs another, makes that one too, in place of a refusal. @param {string} changed */
function keepPlayable(changed) {
  const seats = Number(field("seats").value);
  if (field("game").value === "snakes") {
    if (seats > 4) field("seats").value = "4";
    return;
  }
  if (changed === "ludo_dice" && field("ludo_dice").value === "2") field("ludo_sixes").value = "move_first";
  if (changed === "ludo_pieces" && field("ludo_start_out").value > field("ludo_pieces").value) {
    field("ludo_start_out").value = field("ludo_pieces").value;
  }
  if (changed !== "seats" && field("ludo_partners").value === "true" && seats !== 4 && seats !== 6) {
    field("seats").value = seats === 5 ? "6" : "4";
  }
}

function show() {
  const preset = chosenPreset();
  const family = field("game").value === "snakes" ? "snakes" : "ludo";
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-family]"))) {
    part.hidden = part.dataset.family !== family;
  }
  byId("own-table-only").hidden = isPublic();
  byId("public-note").hidden = !isPublic();
  byId("delete-preset").hidden = !preset?.own;
  setText(byId("preset-description"), preset?.description ?? "");
  let changed = 0;
  for (const rule of form.querySelectorAll(`[data-family="${family}"] .rule`)) {
    const input = /** @type {HTMLSelectElement} */ (rule.querySelector("select, textarea"));
    const sentence = input.selectedOptions?.[0]?.title;
    if (sentence) setText(byId(`${input.id}_helptext`), sentence);
    changed += Number(
      rule.classList.toggle("changed", preset !== undefined && preset.fields[input.name] !== input.value),
    );
  }
  setText(byId("changed-count"), changed ? _("{changed} changed", { changed }) : "");
}

async function check() {
  const mine = ++checks;
  const response = await fetch("/new/check", { method: "POST", body: new FormData(form) }).catch(() => null);
  const answer = response?.ok ? await response.json() : { errors: {} };
  if (mine !== checks) return;
  const [problem] = Object.values(answer.errors).flat();
  const length = answer.minutes ? _("Likely length: about {minutes} min", { minutes: answer.minutes }) : "";
  byId("length").classList.toggle("error", Boolean(problem));
  setText(byId("length"), problem ?? length);
}

form.addEventListener("input", (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "name" || name === "save_as") return;
  clockChosen ||= name === "clock";
  if (name === "kind" && !clockChosen) field("clock").value = clocks[field("kind").value];
  if (name === "preset" || (name === "kind" && isPublic())) applyPreset();
  keepPlayable(name);
  show();
  clearTimeout(timer);
  timer = setTimeout(check, 250);
});

// Sending the form may sign a guest in, after which its CSRF token is stale.
form.addEventListener("submit", () => clearTimeout(timer));

byId("delete-preset").addEventListener("click", async () => {
  if (!confirm(_("Delete these house rules? Tables that use them keep them."))) return;
  await api("DELETE", `/presets/${field("preset").value}`).then(
    () => location.assign(location.href),
    (refusal) => setText(byId("length"), refusal.message),
  );
});

// Runs again when the back button restores the form's values.
addEventListener("pageshow", () => {
  keepPlayable("");
  show();
  check();
});
