-- How often the link for watching something has been revoked. `kind` is its tokens' first letter.
CREATE TABLE watch_revocation (
    kind TEXT NOT NULL,
    number BIGINT NOT NULL,
    times BIGINT NOT NULL,
    PRIMARY KEY (kind, number)
) WITHOUT ROWID;
