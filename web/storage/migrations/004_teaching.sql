-- In both tables, a row with no player is a guest's.

-- A game against bots. Its deal follows from the seed, and everything else from the record.
CREATE TABLE practice_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    seed INTEGER NOT NULL,
    bots TEXT NOT NULL,  -- Their level: easy or strong.
    penalty INTEGER NOT NULL,
    record TEXT NOT NULL,  -- As text, with the learner as P1.
    started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

CREATE INDEX practice_of_a_player ON practice_games (player_id, kind);

-- A rule kept or broken in practice or in a drill. Those of real games are judged from their logs.
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL,
    skill TEXT NOT NULL,  -- A kind of foul, or "calling".
    is_right INTEGER NOT NULL,
    occasion TEXT NOT NULL,  -- "practice ID", "drill", or the key of the mistake that was drilled.
    made_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
);

CREATE INDEX attempts_of_a_player ON attempts (player_id, kind);
