// What the service and the set-up page send each other.

/** @typedef {[number, number]} Place Shares of the picture's width and height. */
/** @typedef {[number, number][]} Corners In the picture's pixels. */
/** @typedef {{name: string, place: Place | null, learner: boolean}} Seat */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} origin
 * @property {[number, number]} players The fewest and the most.
 * @property {boolean} clockwise
 * @property {boolean} has_draw_piles
 * @property {Record<string, string>} options
 * @property {Record<number, number>} seats_to_first From the dealer, for each number of players.
 */

/**
 * @typedef {object} Form
 * @property {string} game
 * @property {boolean} [works_out] `game` is only the first guess.
 * @property {string[]} options
 * @property {string} deck
 * @property {string | null} [camera] Absent until one has been chosen. Null is a game by taps.
 * @property {Seat[]} seats In order of play.
 * @property {number | null} dealer
 * @property {string} style
 * @property {number} thinking_time
 * @property {boolean} record
 * @property {string} title
 */

/**
 * @typedef {object} Checkup
 * @property {[number, number]} size
 * @property {{fault: string, what: string, remedy: string, where: Corners[]}[]} findings
 * @property {string} mounting
 * @property {{corners: Corners, face_up: boolean, card: string | null}[]} cards
 * @property {Place[]} seats
 * @property {import("../play-area/shapes.js").PlayArea} play_area
 */

export {};
