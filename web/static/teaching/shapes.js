// What the service sends to the pages for learning. `web/teaching/` makes these.

/** @typedef {import("../scripts/cards.js").Phrase} Phrase */
/** @typedef {import("../scripts/position.js").Pile} Pile */
/** @typedef {"steps" | "hints" | "mistakes"} Level */
/** @typedef {{corners: number[][], role: string}} Mark A role of "bare" is only a suggestion. */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} origin
 * @property {string} call
 * @property {string} aim
 * @property {number[]} players How many may play.
 * @property {number} usual_players
 * @property {{name: string, text: string, is_on: boolean}[]} options
 */

/**
 * @typedef {object} Rules
 * @property {string} cards
 * @property {number} packs
 * @property {string[]} kept Of each ordinary pack.
 * @property {string[]} left_out
 * @property {string[]} ranks
 * @property {boolean} has_hands
 * @property {string} direction
 * @property {string[]} dealing
 * @property {string[]} turn
 * @property {Rule[]} rules
 * @property {string} calling
 * @property {string} penalty
 */

/** @typedef {Game & Rules} Rulebook */
/** @typedef {{kind: string, title: string, text: string, figures: Figure[]}} Rule */
/** @typedef {{caption: string, card: string, choices: Choice[]}} Figure */
/** @typedef {{label: string, top: string | null, allowed: boolean, draws: boolean}} Choice */

/**
 * @typedef {object} Advice
 * @property {Phrase} says
 * @property {boolean} waits There is nothing for the learner to do.
 * @property {Pile[]} lit
 * @property {string | null} card The one to move.
 * @property {string | null} rule The one at stake.
 * @property {boolean} is_mastered
 * @property {Rule | null} lesson That rule, if the learner has never met it.
 * @property {boolean} is_unsure Some pile could not be read.
 * @property {Mark[]} [marks] On a camera's picture.
 */

/**
 * @typedef {object} Skill
 * @property {string} skill
 * @property {string} title
 * @property {"new" | "learning" | "misses" | "mastered"} grasp
 * @property {number} right
 * @property {number} tries
 */

/** @typedef {{says: string, rules: Skill[], has_mistakes: boolean}} Summary */

/**
 * @typedef {object} CoachedSeat
 * @property {string} name
 * @property {number | null} link_seat
 * @property {Level | null} level Null for a player who is no learner.
 * @property {Advice | null} advice
 */

/**
 * @typedef {object} Coaching The coach's part of a table's state.
 * @property {number} game_id
 * @property {string} game
 * @property {string[]} options
 * @property {number | null} hand_size
 * @property {number[] | null} size The picture's.
 * @property {boolean} penalty
 * @property {CoachedSeat[]} seats
 * @property {(Summary & {name: string, game: string})[]} summaries
 */

export {};
