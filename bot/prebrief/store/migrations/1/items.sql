CREATE TABLE addresses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,  -- as messages give it
    contact_name TEXT,   -- as the owner's address book gives it
    person INTEGER       -- 0 for the owner, else the id of one of the person's addresses; NULL: its own
);
CREATE INDEX addresses_by_person ON addresses (person) WHERE person IS NOT NULL;

CREATE TABLE owner_addresses (
    address TEXT PRIMARY KEY,
    inferred INTEGER NOT NULL
) WITHOUT ROWID;

-- An id is the item's date in seconds, shifted left, plus a counter. So every index that ends in
-- an id, the full-text index too, is in date order and can be cut by date.
CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    source_id TEXT NOT NULL,
    date INTEGER NOT NULL,
    sender INTEGER,
    to_addresses TEXT NOT NULL,  -- JSON: address ids
    cc_addresses TEXT NOT NULL,
    room TEXT NOT NULL,
    thread INTEGER NOT NULL,
    parents TEXT NOT NULL,       -- JSON: source ids
    origin TEXT NOT NULL,
    encrypted INTEGER NOT NULL,
    link TEXT NOT NULL,
    name INTEGER NOT NULL,       -- fingerprint of what replies call it
    topic INTEGER,               -- fingerprint of a mail's bare subject, or of a chat's room
    relation TEXT NOT NULL,      -- what a mail's subject says of it: 'reply', 'forward' or ''
    digest INTEGER NOT NULL      -- fingerprint of the content, for kinds that change in place
);
CREATE INDEX items_by_thread ON items (thread);
CREATE INDEX items_by_name ON items (name);
CREATE INDEX items_by_topic ON items (topic) WHERE topic IS NOT NULL;
CREATE INDEX items_by_room ON items (room) WHERE kind = 'chat';

CREATE TABLE texts (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    subject TEXT NOT NULL,
    byline TEXT NOT NULL,
    attachments TEXT NOT NULL,  -- JSON: file names
    own TEXT NOT NULL,
    rest TEXT NOT NULL          -- quotations, forwards, signatures and footers
);

-- The names that an item answers, whether or not those messages are here yet.
CREATE TABLE answers (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    name INTEGER NOT NULL,
    PRIMARY KEY (item, name)
) WITHOUT ROWID;
CREATE INDEX answers_by_name ON answers (name);

-- Holds no copy of the text. Facets are made-up words for an item's people, kind and room.
CREATE VIRTUAL TABLE search USING fts5 (
    subject, own, rest, byline, facets,
    content = '',
    tokenize = 'porter unicode61 remove_diacritics 2'
);
-- Merging eight segments at a time, not four, rewrites a large index a third less.
INSERT INTO search (search, rank) VALUES ('automerge', 8);

-- Fingerprints of the items, addresses and rooms that must not come back.
CREATE TABLE forgotten (fingerprint INTEGER PRIMARY KEY);

-- Has a row from when something is forgotten until the file has been rewritten without it.
CREATE TABLE unscrubbed (id INTEGER PRIMARY KEY);
