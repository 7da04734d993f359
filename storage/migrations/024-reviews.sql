-- Reviews of finished games. daemon/review/packed_turns.c gives the layout of `turns`.
-- `asker` and `date` are for the limit on each person.

CREATE TABLE review (
    game BIGINT NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL,
    turns BLOB,
    is_whole BIGINT NOT NULL,
    asker TEXT,
    date BIGINT NOT NULL
);
CREATE INDEX review_by_asker ON review (asker, date);
