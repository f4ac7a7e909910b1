-- A `key` is random, and the same in every installation that the row is carried to.
ALTER TABLE games ADD COLUMN key TEXT;

UPDATE games SET key = lower(hex(randomblob(16)));

CREATE INDEX games_by_key ON games (key);

-- The file keeps the comments of a table, and this one's had a name that could not be forgotten.
CREATE TABLE same_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE
);

INSERT INTO same_players SELECT * FROM players;
DROP TABLE players;
ALTER TABLE same_players RENAME TO players;

-- A player is given one for their first backup, and more by being merged.
CREATE TABLE player_keys (
    key TEXT PRIMARY KEY,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

-- A player can be renamed or forgotten. Nothing else in a log ever changes.
DROP TRIGGER entries_are_never_changed;

CREATE TRIGGER entries_change_only_their_names BEFORE UPDATE ON entries
WHEN json_extract(OLD.json, '$.body.type') NOT IN ('Setup', 'Naming')
    OR (OLD.game_id, OLD.id, json_remove(OLD.json, '$.body.players', '$.body.old', '$.body.new'))
    != (NEW.game_id, NEW.id, json_remove(NEW.json, '$.body.players', '$.body.old', '$.body.new'))
BEGIN
    SELECT raise(ABORT, 'the event log is append-only');
END;

CREATE TABLE evenings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    game TEXT NOT NULL,  -- JSON: its name and title, how it ends, and how many can play it.
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    is_over INTEGER NOT NULL DEFAULT 0
);

-- Who is there now. Those who have left keep their seats in earlier rounds.
CREATE TABLE attendance (
    evening_id INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (evening_id, player_id)
) WITHOUT ROWID;

-- One table in one round. Both are counted from 1.
CREATE TABLE seatings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    evening_id INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    table_id INTEGER UNIQUE REFERENCES tables,  -- The one that referees it, until its round ends.
    UNIQUE (evening_id, round, number)
);

CREATE TABLE seats (
    seating_id INTEGER NOT NULL REFERENCES seatings ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (seating_id, seat)
) WITHOUT ROWID;

ALTER TABLE games ADD COLUMN seating_id INTEGER REFERENCES seatings ON DELETE SET NULL;

CREATE INDEX games_of_a_seating ON games (seating_id);

-- A game of which only the end is known. One that is struck out loses its `placings` and stays, so
-- that an older backup does not bring it back.
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    seating_id INTEGER NOT NULL REFERENCES seatings ON DELETE CASCADE,
    entered_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

CREATE TABLE placings (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    has_won INTEGER NOT NULL,
    score INTEGER,
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
