-- Only keys are kept. A message is written when it is sent, so it is never stale.
CREATE TABLE deliveries (
    chat TEXT NOT NULL,
    key TEXT NOT NULL,
    confirmed INTEGER NOT NULL,
    attempted INTEGER NOT NULL,
    PRIMARY KEY (chat, key)
) WITHOUT ROWID;

CREATE TABLE notices (
    key TEXT PRIMARY KEY,
    text TEXT NOT NULL,
    posted INTEGER NOT NULL
);
