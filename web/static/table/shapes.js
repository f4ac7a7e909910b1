// What the service sends, for the type checker. `web/view.py` and `web/shelf.py` make these.

/** @typedef {(string | {card: string})[]} Phrase */
/** @typedef {[number, number][]} Corners In pixels of the camera's frame. */

/**
 * @typedef {object} State A snapshot. An update has `number`, and only the parts that changed.
 * @property {number} number
 * @property {Status} status
 * @property {Game} game
 * @property {Sight | null} sight
 * @property {Shelf} [shelf] The demo has none.
 */

/**
 * @typedef {object} Status
 * @property {"looking" | "following" | "lost" | "ended" | "failed"} phase
 * @property {string | null} problem
 * @property {string} source
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {Table | null} table Null until the table is found.
 * @property {Move[]} moves
 * @property {Call[]} calls
 * @property {Gap[]} gaps
 * @property {Question | null} question
 * @property {string | null} result
 */

/**
 * @typedef {object} Table
 * @property {(Seat | SeatWithHand)[]} seats
 * @property {(string | null)[]} centre
 * @property {number | null} to_move
 */

/**
 * @typedef {object} Seat A count of null is not known.
 * @property {string} name
 * @property {number | null} draw
 * @property {boolean} draw_is_exact
 * @property {number | null} discards
 * @property {string | null} discard_top
 */

/**
 * @typedef {object} SeatWithHand As in Totit. Nothing of the hand is sent.
 * @property {string} name
 * @property {number | null} stack How many captured cards lie face down.
 */

/**
 * @typedef {object} Move
 * @property {number} time
 * @property {Phrase} words
 * @property {boolean} taken_back
 * @property {boolean} called
 * @property {boolean} unsure
 */

/** @typedef {{time: number, words: string}} Gap */
/** @typedef {{size: [number, number], corners: Corners}} Picture */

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
 * @property {string | null} card
 * @property {string} word
 * @property {string} who
 * @property {Phrase} why
 * @property {Phrase} right_play
 * @property {Phrase[]} steps
 * @property {"stands" | "put-right" | "paid" | "waived" | "withdrawn"} status
 * @property {boolean} play_went_on
 * @property {Picture | null} picture
 */

/**
 * @typedef {object} Sight
 * @property {[number, number]} size
 * @property {{corners: Corners, face_up: boolean, card: string | null, held: boolean}[]} cards
 * @property {[number, number, number, number][]} hands
 * @property {Pile[]} piles
 */

/**
 * @typedef {object} Pile
 * @property {Corners} corners
 * @property {"draw" | "discard" | "centre" | "unknown"} role
 * @property {number | null} seat
 * @property {boolean} doubtful
 */

/**
 * @typedef {object} Shelf
 * @property {Deck[]} decks
 * @property {string} in_use
 * @property {Record<string, string[][]>} layouts The rows of cards in each kind of deck.
 * @property {{name: string, layout: string, rows_left: number} | null} lesson
 */

/**
 * @typedef {object} Deck
 * @property {string} name
 * @property {string} layout
 * @property {boolean} built_in
 * @property {boolean} playable Whether it has every card of the table's game.
 * @property {number} corrections
 */

export {};
