// Animation that can be hurried or skipped at any moment.

import { prefersStillness } from "../preferences.js";

export class Motion {
  #rate = 1;
  /** @type {Set<Animation>} */
  #running = new Set();

  /** 1 is normal, and Infinity finishes everything at once. @param {number} rate */
  setRate(rate) {
    this.#rate = rate;
    for (const animation of this.#running) {
      if (rate === Infinity) animation.finish();
      else animation.playbackRate = rate;
    }
  }

  get skipping() {
    return this.#rate === Infinity || document.hidden;
  }

  /** @param {Element} element @param {Keyframe[]} frames @param {number} duration */
  async run(element, frames, duration, easing = "ease-in-out") {
    if (!prefersStillness()) await this.#play(new KeyframeEffect(element, frames, { duration, easing }));
  }

  /** @param {number} duration */
  async wait(duration) {
    await this.#play(new KeyframeEffect(null, null, duration));
  }

  /** @param {KeyframeEffect} effect */
  async #play(effect) {
    if (this.skipping) return;
    const animation = new Animation(effect);
    animation.playbackRate = this.#rate;
    this.#running.add(animation);
    animation.play();
    await animation.finished.catch(() => {});
    this.#running.delete(animation);
  }
}
