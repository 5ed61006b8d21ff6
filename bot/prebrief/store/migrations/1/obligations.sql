-- Finds an old request whose deadline is still near.
CREATE INDEX actions_by_due ON actions (due) WHERE due IS NOT NULL;

-- Can be derived again. `item` is the later message, and `exchange` a fingerprint of all that was read.
CREATE TABLE judgements (
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    exchange INTEGER NOT NULL,
    settles REAL NOT NULL,
    puts_off REAL NOT NULL,
    PRIMARY KEY (item, exchange)
) WITHOUT ROWID;
