ALTER TABLE terms ADD COLUMN block_length INTEGER NOT NULL DEFAULT 2 CHECK (block_length >= 2);
