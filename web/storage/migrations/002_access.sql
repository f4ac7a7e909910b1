CREATE TABLE links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret TEXT NOT NULL UNIQUE,  -- As it is, since its QR code is shown again.
    role TEXT NOT NULL,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,
    seat INTEGER,
    camera INTEGER
);

-- Each is the file footage/GAME/ID.mp4. Times are seconds on the game's clock.
CREATE TABLE stretches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    start REAL NOT NULL,
    finish REAL,  -- Null while it is being recorded, and after a crash until the next start.
    bytes INTEGER
);

CREATE INDEX stretches_of_a_game ON stretches (game_id, start);

CREATE TABLE clips (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    entry_id INTEGER NOT NULL,
    start REAL NOT NULL,
    finish REAL NOT NULL,
    PRIMARY KEY (game_id, entry_id)
) WITHOUT ROWID;

CREATE TABLE footage_cap (
    bytes INTEGER,  -- Null for the default.
    warned_at REAL  -- Unix time at which the footage came near it.
);

INSERT INTO footage_cap DEFAULT VALUES;
