// The shapes of what `web/review/` tells these pages.

/** @typedef {import("../scripts/cards.js").Phrase} Phrase */
/** @typedef {import("../scripts/position.js").Position} Position */

/**
 * @typedef {object} Story
 * @property {number} id
 * @property {number} version
 * @property {string} title
 * @property {string} name The title, or else the game and its players.
 * @property {{name: string, title: string, call: string}} game
 * @property {boolean} has_hands
 * @property {string[]} options
 * @property {string[]} deck
 * @property {string} layout
 * @property {string} origin
 * @property {string} started_at
 * @property {string} note
 * @property {Summary} summary
 * @property {Record<string, string>} foul_names
 * @property {{centre: (string | null)[], table: Position, counts: Counts}} deal
 * @property {Step[]} steps
 * @property {Call[]} calls
 * @property {{start: number, end: number, words: string}[]} gaps
 * @property {{kind: string, words: string, undone: boolean, changed: boolean}[]} edits
 * @property {Stretch[]} footage
 * @property {boolean} has_looks
 * @property {{key: string, games: number[]} | null} match
 */

/** @typedef {(number | null)[]} Counts By seat. */
/** @typedef {{start: number, end: number, url: string}} Stretch Its second 0 is `start`. */

/**
 * @typedef {object} Step One event of the game.
 * @property {number} id It lasts through corrections, and goes into links.
 * @property {number} entry
 * @property {number | null} number Counts the cards placed.
 * @property {number | null} time
 * @property {number | null} seen_at The second of the frame that its reading rests on.
 * @property {number | null} seat Who made it, if it is a play.
 * @property {Phrase} words
 * @property {Event} event
 * @property {boolean} taken_back
 * @property {{required: boolean, plays: Phrase[]}[]} choices
 * @property {Remark[]} remarks
 * @property {number | null} close_up
 * @property {number | null} confidence
 * @property {boolean} unsure
 * @property {"you" | "second-look" | false} changed_by
 * @property {Phrase | null} was
 * @property {Position | null} table After it. Null from an event that cannot have happened.
 * @property {Counts | null} counts
 */

/**
 * @typedef {object} Event As the log stores it.
 * @property {string} type
 * @property {number | null} [time]
 * @property {number} [seat]
 * @property {string | null} [card]
 * @property {string | null} [takes]
 * @property {{type: string, seat?: number, top?: string | null}} [to]
 * @property {string | null} [source]
 * @property {number} [draw]
 */

/**
 * @typedef {object} Remark
 * @property {"foul" | "doubt" | "note" | "question" | "comment" | "failure"} kind
 * @property {Phrase} words
 * @property {string} [rule]
 * @property {number} [seat]
 * @property {string} [name]
 * @property {Phrase} [right_play]
 * @property {string} [fate]
 * @property {{words: Phrase, event: Event}[]} [options] The answers to a question still open.
 */

/**
 * @typedef {object} Call
 * @property {number} id
 * @property {number} time
 * @property {number | null} step
 * @property {Phrase} words
 * @property {boolean} holds
 * @property {boolean} has_clip
 * @property {string} fate
 */

/**
 * @typedef {object} Summary
 * @property {number} moves
 * @property {number} fouls
 * @property {number | null} seconds
 * @property {string | null} result
 * @property {import("../scripts/misfit.js").Misfit | null} misfit
 * @property {Showing[]} players
 */

/**
 * @typedef {object} Showing
 * @property {string} name
 * @property {number} moves
 * @property {Record<string, number>} fouls
 * @property {number} uncalled
 * @property {number} missed_plays
 * @property {number | null} accuracy
 * @property {number | null} thinking_time
 * @property {boolean | null} won
 * @property {boolean} is_person Not P1, P2... who only fill the seats that nobody has named.
 */

/**
 * @typedef {object} Listing A row of the library.
 * @property {number} id
 * @property {string} game
 * @property {string} title
 * @property {string} origin
 * @property {string} started_at
 * @property {string} note
 * @property {number | null} at_table
 * @property {{key: string, title: string, games: number} | null} match
 * @property {Summary | null} summary
 */

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {"video" | "archive" | "second-look"} work
 * @property {"asking" | "waiting" | "working" | "done" | "failed"} state
 * @property {string} name
 * @property {number | null} seconds
 * @property {{game?: string, names?: string[], deck?: string, options?: string[]}} terms
 * @property {number[]} games
 * @property {string} message
 * @property {number} [at] Seconds of video analysed.
 * @property {number} [left] Seconds still to wait.
 */

/**
 * @typedef {object} Choices
 * @property {{name: string, title: string, options: Record<string, string>}[]} games
 * @property {{name: string, chosen: boolean}[]} decks
 * @property {{gigabytes: number, hours: number}} limits
 */

export {};
