ALTER TABLE terms ADD COLUMN block_length INTEGER NOT NULL DEFAULT 2 CHECK (block_length >= 1);
ALTER TABLE terms ADD COLUMN format TEXT NOT NULL DEFAULT 'round robin';
ALTER TABLE terms ADD COLUMN sealed INTEGER NOT NULL DEFAULT 0;

-- A gauntlet's references in name order, or the armies of a ranking of boards in seat order.
CREATE TABLE fixed_players (
    position INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    hash TEXT NOT NULL,
    path TEXT NOT NULL
) STRICT;

-- As in format 1, except that the second side need not be an entrant.
CREATE TABLE new_blocks (
    start INTEGER NOT NULL, -- The number of its first game.
    first_id INTEGER NOT NULL REFERENCES entrants,
    second_id INTEGER NOT NULL, -- An entrant, or below 0 one of the format's own opponents.
    timed_out_at REAL,
    has_void_game INTEGER NOT NULL,
    checksum INTEGER NOT NULL, -- CRC-32 of the three numbers above and the games.
    games BLOB NOT NULL, -- See Played in block.rs.
    UNIQUE (start, first_id, second_id)
) STRICT;
INSERT INTO new_blocks SELECT * FROM blocks;
DROP TABLE blocks;
ALTER TABLE new_blocks RENAME TO blocks;
