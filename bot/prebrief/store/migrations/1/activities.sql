-- Derived from the items. An id is never used again, even after its activity has gone.

CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    size INTEGER NOT NULL DEFAULT 0,
    latest INTEGER NOT NULL DEFAULT 0  -- the id of its newest item
);
CREATE INDEX activities_by_latest ON activities (latest);

CREATE TABLE memberships (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    activity INTEGER NOT NULL
);
CREATE INDEX memberships_by_activity ON memberships (activity);

-- Hashed words and people. The model has no other state, so a deleted item leaves nothing in it.
CREATE TABLE descriptions (
    item INTEGER PRIMARY KEY REFERENCES analyses ON DELETE CASCADE,
    chatter INTEGER NOT NULL,  -- chat or mass mail, which must not crowd out the rest
    data BLOB NOT NULL
);
CREATE INDEX descriptions_by_chatter ON descriptions (chatter);

-- The items that refinement has yet to see.
CREATE TABLE unrefined (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    loose INTEGER NOT NULL  -- its activity is only a first guess
);

CREATE TABLE activity_names (
    activity INTEGER PRIMARY KEY REFERENCES activities ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL  -- of the activity, when it was named
);

-- The items that a name was taken from. It goes when one of them is edited, moved or deleted.
CREATE TABLE name_sources (
    item INTEGER PRIMARY KEY REFERENCES analyses ON DELETE CASCADE,
    activity INTEGER NOT NULL REFERENCES activity_names ON DELETE CASCADE
);
CREATE INDEX name_sources_by_activity ON name_sources (activity);

CREATE TRIGGER name_loses_source AFTER DELETE ON name_sources BEGIN
    DELETE FROM activity_names WHERE activity = old.activity;
END;

CREATE TABLE activity_successors (activity INTEGER PRIMARY KEY, successor INTEGER NOT NULL);

CREATE TRIGGER item_joins AFTER INSERT ON memberships BEGIN
    INSERT INTO activities VALUES (new.activity, 1, new.item)
    ON CONFLICT DO UPDATE SET size = size + 1, latest = max(latest, new.item);
END;

CREATE TRIGGER item_leaves AFTER DELETE ON memberships BEGIN
    DELETE FROM name_sources WHERE item = old.item;
    DELETE FROM activities WHERE id = old.activity AND size = 1;
    UPDATE activities
    SET size = size - 1, latest = (SELECT max(item) FROM memberships WHERE activity = old.activity)
    WHERE id = old.activity;
END;

-- What the owner has said. It outlives re-analysis and re-import.

CREATE TABLE activity_pins (item_key INTEGER PRIMARY KEY, activity INTEGER NOT NULL);
CREATE INDEX activity_pins_by_activity ON activity_pins (activity);

CREATE TABLE activity_titles (activity INTEGER PRIMARY KEY, title TEXT NOT NULL);
