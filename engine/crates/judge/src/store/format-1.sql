-- One row, once a tournament has begun.
CREATE TABLE terms (
    game TEXT NOT NULL, -- The board and rules, as JSON.
    seed INTEGER NOT NULL,
    games_per_pairing INTEGER NOT NULL,
    timeout REAL NOT NULL,
    shard_index INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    board_name TEXT,
    board_hash TEXT,
    board_path TEXT
) STRICT;

-- Every version of every entrant. Earlier versions keep their games, but are not in the field.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    hash TEXT NOT NULL, -- The library's SHA-256, or '' if it has none that loads.
    path TEXT NOT NULL,
    in_field INTEGER NOT NULL,
    exclusion TEXT,
    exclusion_seed INTEGER,
    timed_out_at REAL,
    UNIQUE (name, hash)
) STRICT;

CREATE TABLE blocks (
    start INTEGER NOT NULL, -- The number of its first game.
    first_id INTEGER NOT NULL REFERENCES entrants,
    second_id INTEGER NOT NULL REFERENCES entrants,
    timed_out_at REAL,
    has_void_game INTEGER NOT NULL,
    checksum INTEGER NOT NULL, -- CRC-32 of the three numbers above and the games.
    games BLOB NOT NULL, -- See Played in block.rs.
    UNIQUE (start, first_id, second_id)
) STRICT;
