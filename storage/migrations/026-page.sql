-- Players' links to the page. Only a hash of each secret is kept.
CREATE TABLE page_link (
    hash TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    name TEXT,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    expires BIGINT NOT NULL
) WITHOUT ROWID;
CREATE INDEX page_link_by_person ON page_link (person, expires);
CREATE INDEX page_link_by_expiry ON page_link (expires);

-- The last turn of each game that its player has seen on the page. It counts while `revision` is the game's.
CREATE TABLE page_turn (
    game BIGINT PRIMARY KEY,
    revision BIGINT NOT NULL,
    network TEXT NOT NULL,
    has_both BIGINT NOT NULL
) WITHOUT ROWID;
