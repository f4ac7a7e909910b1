// What the service sends, for the type checker. The `_view` modules of `web/tables` make most.

/** @typedef {import("../scripts/cards.js").Phrase} Phrase */
/** @typedef {import("../scripts/position.js").Pile} Pile */
/** @typedef {[number, number][]} Corners In pixels of the camera's frame. */

/**
 * @typedef {object} State A snapshot. An update has `number`, and only the parts that changed.
 * @property {number} number
 * @property {Terms} terms
 * @property {Status} status
 * @property {Game} game
 * @property {Match | null} match
 * @property {Challenge | null} challenge The latest.
 * @property {Sight | null} sight
 */

/**
 * @typedef {object} Terms
 * @property {number} id
 * @property {string} title
 * @property {string} game
 * @property {string} game_title
 * @property {boolean} works_out The game is a guess so far.
 * @property {string[]} options
 * @property {string} word The game's call.
 * @property {"referee" | "players"} style
 * @property {boolean} by_taps
 * @property {boolean} has_hands
 * @property {string} deck
 * @property {string} layout
 * @property {string[]} cards
 * @property {string[]} lineup Who begins the present game, in order of play.
 * @property {string[]} names A player's link is tied to an index here.
 */

/**
 * @typedef {object} Status
 * @property {"looking" | "following" | "paused" | "over" | "lost" | "ended" | "failed" | "closed"} phase
 * @property {string | null} problem
 * @property {string | null} source
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {import("../scripts/position.js").Position | null} table Null until it is found.
 * @property {import("../scripts/misfit.js").Misfit | null} misfit
 * @property {Move[]} moves The latest.
 * @property {Call[]} calls
 * @property {{time: number, words: string}[]} gaps
 * @property {Question | null} question
 * @property {string | null} result
 * @property {boolean} is_locked The cards go round in a cycle, so a drawn game is on offer.
 */

/**
 * @typedef {object} Move
 * @property {number} time It also says which move is meant.
 * @property {number} seat
 * @property {string | null} card
 * @property {Phrase} words
 * @property {boolean} captures
 * @property {boolean} taken_back
 * @property {boolean} called
 * @property {boolean} unsure
 */

/** @typedef {{url: string, size: [number, number], corners: Corners, piles: SeenPile[]}} Picture */
/** @typedef {{from: Pile | null, to: Pile | null}} Arrow From null is from the ringed card. */
/** @typedef {{words: Phrase, done: boolean, arrow: Arrow}} Step */

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {Phrase} asks
 * @property {Phrase[]} options The likeliest first.
 * @property {Picture | null} picture
 */

/**
 * @typedef {object} Call
 * @property {number} id
 * @property {number} time When the foul was made.
 * @property {string} kind
 * @property {string | null} card
 * @property {string} word
 * @property {string} who
 * @property {Phrase} why
 * @property {Phrase} right_play
 * @property {Arrow} arrow The right play.
 * @property {Step[]} steps
 * @property {string[]} suspects The cards that it rests on.
 * @property {"stands" | "put-right" | "paid" | "waived" | "withdrawn"} status
 * @property {boolean} is_gentle
 * @property {boolean} is_due It can still be put right, and is not yet.
 * @property {boolean} is_upheld
 * @property {boolean} play_went_on
 * @property {boolean} holds_up_result
 * @property {Picture | null} picture
 * @property {string | null} replay
 */

/**
 * @typedef {object} Challenge
 * @property {number} number
 * @property {string | null} by
 * @property {"looking" | "foul" | "no-foul" | "unsure"} ruling
 * @property {number | null} call
 * @property {{time: number, why: Phrase} | null} doubt
 */

/**
 * @typedef {object} Match
 * @property {number} number
 * @property {number} games
 * @property {import("../scripts/standings.js").Ranking} ranks_by
 * @property {import("../scripts/standings.js").Standing[]} standings
 * @property {string} dealer
 * @property {string | null} next_dealer
 * @property {string[]} must_cut Those who tie, and cut for the next deal.
 * @property {boolean} is_uncounted The game is over, and its score is not known.
 * @property {string[]} winners
 * @property {string | null} result
 */

/**
 * @typedef {object} Sight
 * @property {[number, number]} size
 * @property {{corners: Corners, face_up: boolean, card: string | null, held: boolean}[]} cards
 * @property {[number, number, number, number][]} hands
 * @property {SeenPile[]} piles
 * @property {import("../play-area/shapes.js").PlayArea} play_area
 * @property {string} lacking Until a deal is found: what is seen, and what is lacking.
 */

/**
 * @typedef {object} SeenPile
 * @property {Corners} corners
 * @property {"draw" | "discard" | "centre" | "unknown"} role
 * @property {number | null} seat
 * @property {string | null} top
 * @property {boolean} doubtful
 */

export {};
