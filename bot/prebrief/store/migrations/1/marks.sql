-- What the owner has said. It points at keys, so it outlives re-analysis and re-import.

CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    item_key INTEGER NOT NULL,
    part INTEGER NOT NULL,  -- an action's fingerprint, or 0 for the whole item
    meeting TEXT NOT NULL,  -- the key of the occurrence that it was listed for
    made INTEGER NOT NULL,
    until INTEGER
);
CREATE INDEX marks_by_item ON marks (item_key);

CREATE TABLE mutes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until INTEGER,
    UNIQUE (kind, target)
);
