CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    cursor TEXT,
    last_success INTEGER,
    failing_since INTEGER,
    failure TEXT,
    backlog INTEGER NOT NULL DEFAULT 0,
    unreadable INTEGER NOT NULL DEFAULT 0,
    emptied INTEGER NOT NULL DEFAULT 0  -- it came back empty, and the owner has not confirmed that
);

CREATE TABLE places (
    source INTEGER NOT NULL,
    locator TEXT NOT NULL,
    item INTEGER NOT NULL,  -- 0: the place is known, but holds no item
    version TEXT NOT NULL,
    PRIMARY KEY (source, locator, item)
) WITHOUT ROWID;
CREATE INDEX places_by_item ON places (item);

CREATE TABLE contacts (
    source INTEGER NOT NULL,
    locator TEXT NOT NULL,
    name TEXT NOT NULL,
    addresses TEXT NOT NULL  -- JSON
);
CREATE INDEX contacts_by_place ON contacts (source, locator);

-- What was set aside, and why.
CREATE TABLE problems (
    source INTEGER NOT NULL,
    locator TEXT NOT NULL,
    reason TEXT NOT NULL,
    UNIQUE (source, locator, reason)
);
