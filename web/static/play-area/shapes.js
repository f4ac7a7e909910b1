// What both pages are sent of the play area, by `web/play_area.py`.

/** @typedef {number[]} Point */

/**
 * @typedef {object} Bounds What users have said, in shares of the picture's width and height.
 * @property {Point[]} outline Empty, if it is to be found.
 * @property {Point[]} left_out A point on each thing that is not part of the game.
 */

/**
 * @typedef {object} PlayArea In the picture's pixels.
 * @property {Point[]} found The outline that Juse has found, if it has.
 * @property {Point[][]} left_out The corners of each thing that Juse or a user has left out.
 * @property {Bounds} bounds
 */

/** @typedef {{size: number[], cards: {corners: Point[]}[], play_area: PlayArea}} View */

export {};
