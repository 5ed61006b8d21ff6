CREATE TABLE events (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    invitation INTEGER NOT NULL,
    amendment INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    changed INTEGER NOT NULL,
    earliest INTEGER NOT NULL,
    latest INTEGER,
    format TEXT NOT NULL,
    -- The range, and the zone, for which `occurrences` is complete.
    expanded_from INTEGER,
    expanded_to INTEGER,
    expanded_zone TEXT,
    definition TEXT NOT NULL
);
CREATE INDEX events_by_span ON events (latest, earliest);

CREATE TABLE occurrences (
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    details TEXT NOT NULL  -- JSON
);
CREATE INDEX occurrences_by_event ON occurrences (event, starts);
CREATE INDEX occurrences_by_end ON occurrences (ends, starts);
