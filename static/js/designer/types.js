// The shapes of games/boards/design.py and games/boards/spaces.py.

/** @import { Point } from "../types.js" */

/** @typedef {{ photo: string, x: number, y: number, zoom: number }} Framing */
/**
 * @typedef {object} Design
 * @property {string} board
 * @property {string} theme
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} labels
 * @property {Record<string, Framing>} photos
 * @property {{ kind: string, words: string, motif: string }} centre
 * @property {number[][]} jumps
 * @property {string} entry
 * @property {string} finish
 */
/** @typedef {{ name: string, design: Design }} Draft */
/**
 * @typedef {object} Space
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} group
 * @property {boolean} odd
 * @property {Point} centre
 * @property {Point[]} outline
 * @property {number[] | null} frame
 */
/** @typedef {{ revision: number, svg: string, spaces: Space[], mean_rolls: number | null, problem: string | null }} Preview */
/** @typedef {{ id: string, aspect: number, thumb: string }} Photo */

/**
 * What a tab does with the board.
 * @typedef {object} Tool
 * @property {() => void} render
 * @property {() => void} open
 * @property {(space: Space) => void} [tap]
 * @property {(space: Space) => Space[]} [reach] what a tap there would touch
 * @property {() => Space | undefined} [chosen]
 * @property {() => boolean} [precise] whether a tap must find one small square
 * @property {(space: Space, stroke: string) => void} [sweep] the mouse passes with its button down
 * @property {(space: Space) => boolean} [grab] whether a drag or pinch from there is the tool's
 * @property {(across: number, down: number, growth: number) => void} [drag]
 */

export {};
