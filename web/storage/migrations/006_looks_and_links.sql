-- Looks are many and much alike, so they are kept in compressed batches. `looks` holds the newest.
CREATE TABLE look_batches (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    last_time REAL NOT NULL,
    lines BLOB NOT NULL  -- JSON, a look to a line, in bzip2's format.
);

CREATE INDEX look_batches_of_a_game ON look_batches (game_id);

ALTER TABLE links ADD COLUMN expires_at REAL;  -- Unix time. Null for a lasting link.

ALTER TABLE clips ADD COLUMN bytes INTEGER;  -- Once it has a file of its own.

ALTER TABLE footage_cap DROP COLUMN warned_at;

-- A name with a combining accent is the same player as with a composed one.
CREATE TEMP TABLE twins AS
SELECT id, min(id) OVER (PARTITION BY casefold(name)) AS first FROM players;

UPDATE OR IGNORE game_players SET player_id = (SELECT first FROM twins WHERE id = player_id);
UPDATE links SET player_id = (SELECT first FROM twins WHERE twins.id = player_id);
UPDATE practice_games SET player_id = (SELECT first FROM twins WHERE twins.id = player_id);
UPDATE attempts SET player_id = (SELECT first FROM twins WHERE twins.id = player_id);
DELETE FROM game_players WHERE player_id IN (SELECT id FROM twins WHERE id != first);
DELETE FROM players WHERE id IN (SELECT id FROM twins WHERE id != first);
UPDATE players SET folded_name = casefold(name);
DROP TABLE twins;
