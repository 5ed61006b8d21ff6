-- What each number that the owner has seen points at.
CREATE TABLE numbers (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    key INTEGER NOT NULL,
    part INTEGER NOT NULL,
    meeting TEXT NOT NULL,
    shown INTEGER NOT NULL,
    turn INTEGER NOT NULL  -- counts the numbered lines ever shown
);

-- The lines that `more` has yet to show on each channel.
CREATE TABLE unshown (
    channel TEXT NOT NULL,
    item_key INTEGER,  -- the item that the line quotes
    line TEXT NOT NULL -- JSON
);
CREATE TRIGGER unshown_goes_with_item AFTER DELETE ON items BEGIN
    DELETE FROM unshown WHERE item_key = old.key;
END;

-- The command that a yes would run.
CREATE TABLE questions (channel TEXT PRIMARY KEY, command TEXT NOT NULL, asked INTEGER NOT NULL);

CREATE TABLE undoable (id INTEGER PRIMARY KEY, change TEXT NOT NULL);  -- JSON
