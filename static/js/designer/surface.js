// The board in the designer: its picture, its zoom, and the fingers, mouse and keys that work on it.

import { byId, svg } from "../dom.js";
import { _ } from "../i18n.js";
import { neighbour, spaceAt } from "./geometry.js";
import { say } from "./notices.js";

/** @import { Point } from "../types.js" */
/** @import { Preview, Space, Tool } from "./types.js" */

const FINGER = 50; // pixels for a square when zoomed in
const TOO_SMALL = 26; // below this, a finger's first tap only zooms in
const MOST_ZOOM = 5;
/** @type {Record<string, number[]>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Surface {
  /** @type {Tool | null} */
  tool = null;
  /** @type {Space[]} */
  spaces = [];
  zoom = 1;
  #host = byId("surface");
  #sheet = byId("sheet");
  #marks = svg("svg", { class: "marks" });
  /** Under the mouse or the keyboard. @type {Space | undefined} */
  #pointed;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #press = { from: [0, 0], stroke: "", moved: false, grabbed: false, touch: false };
  #shown = "";

  constructor() {
    const host = this.#host;
    host.addEventListener("pointerdown", (event) => this.#pressed(event));
    host.addEventListener("pointermove", (event) => this.#moved(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(end, (event) => this.#fingers.delete(event.pointerId));
    }
    host.addEventListener("pointerleave", () => this.#point(undefined));
    host.addEventListener("blur", () => this.#point(undefined));
    host.addEventListener("click", (event) => this.#tapped(event));
    host.addEventListener("keydown", (event) => this.#keyed(event));
    // A finger on a photo moves the photo, and two fingers zoom. One finger elsewhere scrolls.
    host.addEventListener("touchmove", (event) => this.#isOurs && event.preventDefault(), { passive: false });
    host.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    byId("zoom").addEventListener("click", () => (this.zoom > 1 ? this.zoomOut() : this.zoomIn(this.tool?.chosen?.())));
    this.zoomOut();
  }

  /** @param {Preview} preview */
  show({ svg: markup, spaces }) {
    this.spaces = spaces;
    const picture = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    const box = picture.getAttribute("viewBox") ?? "";
    this.#marks.setAttribute("viewBox", box);
    this.#sheet.replaceChildren(document.importNode(picture, true), this.#marks);
    if (box !== this.#shown) this.zoomOut();
    this.#shown = box;
  }

  /** @param {string} id */
  space(id) {
    return this.spaces.find((space) => space.id === id);
  }

  /** Part of the picture, for a tool to alter until the site's next one comes. @param {string} selector */
  part(selector) {
    return this.#sheet.querySelector(selector);
  }

  mark() {
    const pointed = this.#pointed ? (this.tool?.reach?.(this.#pointed) ?? [this.#pointed]) : [];
    const chosen = this.tool?.chosen?.();
    const outline = (/** @type {Space} */ space, /** @type {string} */ kind) =>
      ["halo", kind].map((name) => svg("polygon", { class: name, points: space.outline.join(" ") }));
    this.#marks.replaceChildren(
      ...pointed.flatMap((space) => outline(space, "pointed")),
      ...(chosen ? outline(chosen, "chosen") : []),
    );
  }

  /** @param {Space} [space] */
  zoomIn(space) {
    this.#setZoom(Math.max(1.8, (this.zoom * FINGER) / this.#squarePixels));
    if (space) this.reveal(space, true);
  }

  zoomOut() {
    this.#setZoom(1);
  }

  /** @param {Space} space @param {boolean} centred even if it is in sight already */
  reveal(space, centred = false) {
    const view = this.#host.getBoundingClientRect();
    const { x, y } = new DOMPoint(...space.centre).matrixTransform(this.#toScreen);
    const [across, down] = [x - view.x - view.width / 2, y - view.y - view.height / 2];
    const inSight = Math.abs(across) < view.width / 2 - FINGER && Math.abs(down) < view.height / 2 - FINGER;
    if (centred || !inSight) this.#host.scrollBy(across, down);
  }

  get #toScreen() {
    return this.#marks.getScreenCTM() ?? new DOMMatrix();
  }

  get #squarePixels() {
    return this.#toScreen.a;
  }

  get #isOurs() {
    return this.#press.grabbed || this.#fingers.size > 1;
  }

  /** @param {number} zoom @param {number[]} [about] the point on the screen that stays still */
  #setZoom(zoom, about) {
    const host = this.#host;
    const view = host.getBoundingClientRect();
    const [x, y] = about ? [about[0] - view.x, about[1] - view.y] : [view.width / 2, view.height / 2];
    const [left, top, before] = [host.scrollLeft + x, host.scrollTop + y, this.zoom];
    this.zoom = Math.min(MOST_ZOOM, Math.max(1, zoom));
    this.#sheet.style.setProperty("--zoom", `${this.zoom}`);
    host.scrollTo((left * this.zoom) / before - x, (top * this.zoom) / before - y);
    byId("zoom").setAttribute("aria-pressed", `${this.zoom > 1}`);
  }

  /** @param {MouseEvent} event */
  #under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#toScreen.inverse());
    return spaceAt(this.spaces, [x, y]);
  }

  /** @param {Space | undefined} space */
  #point(space) {
    if (space === this.#pointed) return;
    this.#pointed = space;
    this.mark();
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    if (event.button !== 0) return;
    this.#fingers.set(event.pointerId, [event.clientX, event.clientY]);
    this.#host.setPointerCapture(event.pointerId);
    if (this.#fingers.size > 1) return;
    const [space, touch] = [this.#under(event), event.pointerType === "touch"];
    const grabbed = Boolean(space && this.tool?.grab?.(space));
    this.#press = { from: [event.clientX, event.clientY], stroke: `${event.timeStamp}`, moved: false, grabbed, touch };
    if (space && !touch) this.tool?.sweep?.(space, this.#press.stroke);
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const [press, space] = [this.#press, this.#under(event)];
    const [was, [x, y]] = [this.#fingers.get(event.pointerId), [event.clientX, event.clientY]];
    if (event.pointerType === "mouse") this.#point(space);
    if (!was) return;
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    const gap = (/** @type {number[]} */ [fromX, fromY]) =>
      other ? Math.hypot(fromX - other[0], fromY - other[1]) : 1;
    const growth = gap([x, y]) / gap(was) || 1;
    this.#fingers.set(event.pointerId, [x, y]);
    press.moved ||= Math.hypot(x - press.from[0], y - press.from[1]) > 12;
    const pixels = this.#squarePixels * this.#fingers.size;
    if (press.grabbed) this.tool?.drag?.((x - was[0]) / pixels, (y - was[1]) / pixels, growth);
    else if (other) this.#setZoom(this.zoom * growth, [(x + other[0]) / 2, (y + other[1]) / 2]);
    else if (space && !press.touch) this.tool?.sweep?.(space, press.stroke);
  }

  /** @param {MouseEvent} event */
  #tapped(event) {
    const space = this.#under(event);
    if (!space || this.#press.moved) return;
    if (this.#press.touch && this.#squarePixels < TOO_SMALL && space.kind !== "yard" && this.tool?.precise?.()) {
      this.zoomIn(space);
      say(_("Now tap the space. Drag to look around."));
    } else this.tool?.tap?.(space);
  }

  /** @param {WheelEvent} event */
  #wheeled(event) {
    const [space, growth] = [this.#under(event), Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 300)];
    if (space && space.id === this.tool?.chosen?.()?.id && this.tool.grab?.(space)) this.tool.drag?.(0, 0, growth);
    else if (event.ctrlKey) this.#setZoom(this.zoom * growth, [event.clientX, event.clientY]);
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #keyed(event) {
    const here = this.#pointed ?? this.tool?.chosen?.() ?? this.spaces[0];
    if (event.key in WAYS) {
      const next = neighbour(this.spaces, here, WAYS[event.key]);
      this.#point(next);
      this.reveal(next);
      say(next.name);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#point(here);
      this.tool?.tap?.(here);
    } else return;
    event.preventDefault();
  }
}
