-- All of this can be derived again from the items.

CREATE TABLE unanalysed (item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE);

CREATE TABLE analyses (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    thorough INTEGER NOT NULL,  -- its actions come from the full model
    terms TEXT NOT NULL         -- JSON: [text, weight] pairs, best first
);

-- An inverted index of the terms' fingerprints. Unlike a B-tree, it stays quick to add to.
CREATE VIRTUAL TABLE tagged USING fts5 (terms, content = '', detail = none, columnsize = 0);

CREATE TABLE actions (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    kind TEXT NOT NULL,
    confidence REAL NOT NULL,
    addressee TEXT NOT NULL,
    due TEXT,
    PRIMARY KEY (item, starts, ends, kind)
) WITHOUT ROWID;

-- Word statistics, and models learnt from the owner's feedback.
CREATE TABLE models (name TEXT PRIMARY KEY, data BLOB NOT NULL);
