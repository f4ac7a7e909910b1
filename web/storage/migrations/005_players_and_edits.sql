-- A player's link names the player. Before, it held an index into its table's names.
CREATE TEMP VIEW holders AS
SELECT links.id,
    coalesce(json_extract(settings, '$.names[' || seat || ']'), 'P' || (seat + 1)) AS name
FROM links JOIN tables ON tables.id = table_id
WHERE seat IS NOT NULL;

INSERT OR IGNORE INTO players (name, folded_name) SELECT name, casefold(name) FROM holders;

ALTER TABLE links ADD COLUMN player_id INTEGER REFERENCES players ON DELETE CASCADE;

UPDATE links SET player_id = (
    SELECT players.id FROM holders JOIN players ON folded_name = casefold(holders.name)
    WHERE holders.id = links.id
);

DROP VIEW holders;

ALTER TABLE links DROP COLUMN seat;

-- Edits are now made at the table too. Those that one act made in several games share an `act`.
ALTER TABLE edits ADD COLUMN act INTEGER;
ALTER TABLE edits DROP COLUMN words;
