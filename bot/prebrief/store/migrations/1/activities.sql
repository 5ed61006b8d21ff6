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

-- A name goes as soon as the item that it was taken from is edited or deleted.
CREATE TABLE activity_names (
    activity INTEGER PRIMARY KEY REFERENCES activities ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES analyses ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL  -- of the activity, when it was named
);
CREATE INDEX activity_names_by_item ON activity_names (item);

CREATE TABLE activity_successors (activity INTEGER PRIMARY KEY, successor INTEGER NOT NULL);

CREATE TRIGGER item_joins AFTER INSERT ON memberships BEGIN
    INSERT INTO activities VALUES (new.activity, 1, new.item)
    ON CONFLICT DO UPDATE SET size = size + 1, latest = max(latest, new.item);
END;

CREATE TRIGGER item_leaves AFTER DELETE ON memberships BEGIN
    DELETE FROM activity_names WHERE item = old.item;
    DELETE FROM activities WHERE id = old.activity AND size = 1;
    UPDATE activities
    SET size = size - 1, latest = (SELECT max(item) FROM memberships WHERE activity = old.activity)
    WHERE id = old.activity;
END;

-- What the owner has said. It outlives re-analysis and re-import.

CREATE TABLE activity_pins (item_key INTEGER PRIMARY KEY, activity INTEGER NOT NULL);
CREATE INDEX activity_pins_by_activity ON activity_pins (activity);

CREATE TABLE activity_titles (activity INTEGER PRIMARY KEY, title TEXT NOT NULL);
