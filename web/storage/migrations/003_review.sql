CREATE INDEX games_by_date ON games (started_at, id);

-- What an import adds to a game's row.
CREATE TABLE imported_games (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    is_whole INTEGER NOT NULL DEFAULT 0,  -- Until then it is hidden, and a restart removes it.
    video INTEGER,  -- Shared by the games of one video.
    note TEXT NOT NULL,
    comments TEXT NOT NULL  -- JSON: the remarks of a typed record.
);

CREATE INDEX games_of_a_video ON imported_games (video);

CREATE TABLE match_titles (
    key TEXT PRIMARY KEY,
    title TEXT NOT NULL
) WITHOUT ROWID;

-- Each is a run of entries that was added after the game.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    first_entry INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    words TEXT NOT NULL,
    is_undone INTEGER NOT NULL
);

CREATE INDEX edits_of_a_game ON edits (game_id);

CREATE TABLE close_ups (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    time REAL NOT NULL,
    card TEXT,  -- As it was read then.
    jpeg BLOB NOT NULL
);

CREATE INDEX close_ups_of_a_game ON close_ups (game_id, time, card);

-- Only a cache of what judging gives. A row is good while `last_entry` is the log's last.
CREATE TABLE summaries (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    last_entry INTEGER NOT NULL,
    format INTEGER NOT NULL,
    json TEXT NOT NULL
);

-- Work for the background process. Its files are in the folder `imports/ID`.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    json TEXT NOT NULL
);
