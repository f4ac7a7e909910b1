CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE  -- So that "asha" is Asha, in any script.
);

CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    json TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    settings TEXT NOT NULL,  -- JSON. It holds the camera's address, with any password.
    match INTEGER NOT NULL DEFAULT 1,  -- Counted from 1 at each table.
    hold TEXT,  -- 'paused', or 'over' once the table has ended its match.
    is_open INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    origin TEXT NOT NULL DEFAULT 'camera',  -- Or taps, video, record or practice.
    source TEXT NOT NULL,  -- As shown to people, so never with a password.
    layout TEXT NOT NULL DEFAULT 'french',  -- Of its deck.
    style TEXT NOT NULL DEFAULT 'referee',  -- Or 'players', who call for themselves.
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    table_id INTEGER REFERENCES tables,
    match INTEGER
);

CREATE INDEX games_of_a_table ON games (table_id, match);

-- The game that each open table is playing.
CREATE TABLE live_games (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    lineup TEXT NOT NULL,  -- JSON: the names that it began with, in order of play, and their places.
    video_start REAL NOT NULL  -- Seconds into a video file at which it began.
);

-- Who a game's log means by each name. Seats are in the log, where they can be revised.
CREATE TABLE game_players (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

CREATE INDEX games_of_a_player ON game_players (player_id);

CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (game_id, id)
) WITHOUT ROWID;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
BEGIN
    SELECT raise(ABORT, 'the event log is append-only');
END;

CREATE TRIGGER entries_go_only_with_their_game BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM games WHERE id = OLD.game_id)
BEGIN
    SELECT raise(ABORT, 'the event log is append-only');
END;

-- This also stops INSERT OR REPLACE, which would not fire the trigger above.
CREATE TRIGGER entries_are_added_at_the_end BEFORE INSERT ON entries
WHEN EXISTS (SELECT 1 FROM entries WHERE game_id = NEW.game_id AND id >= NEW.id)
BEGIN
    SELECT raise(ABORT, 'the event log is append-only');
END;

CREATE TABLE looks (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    time REAL NOT NULL,
    json TEXT NOT NULL
);

CREATE INDEX looks_of_a_game ON looks (game_id, time);

CREATE TABLE evidence (
    game_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    width INTEGER NOT NULL,  -- Of the frame, in whose pixels the corners are.
    height INTEGER NOT NULL,
    corners TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    piles TEXT NOT NULL DEFAULT '[]',  -- JSON: where each pile lay, and whose it was.
    PRIMARY KEY (game_id, entry_id),
    FOREIGN KEY (game_id, entry_id) REFERENCES entries ON DELETE CASCADE
);
