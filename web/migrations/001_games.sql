CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE  -- So that "asha" is Asha, in any script.
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,  -- As shown to people, so never with a password.
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

-- Who a game's log means by each name. Seats are in the log, where they can be revised.
CREATE TABLE game_players (
    game_id INTEGER NOT NULL REFERENCES games,
    player_id INTEGER NOT NULL REFERENCES players,
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

CREATE INDEX games_of_a_player ON game_players (player_id);

CREATE TABLE entries (
    game_id INTEGER NOT NULL REFERENCES games,
    id INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (game_id, id)
) WITHOUT ROWID;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
BEGIN
    SELECT raise(ABORT, 'the event log is append-only');
END;

CREATE TRIGGER entries_are_never_deleted BEFORE DELETE ON entries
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
    game_id INTEGER NOT NULL REFERENCES games,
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
    PRIMARY KEY (game_id, entry_id),
    FOREIGN KEY (game_id, entry_id) REFERENCES entries
);
