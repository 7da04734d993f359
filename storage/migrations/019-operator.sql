-- What the operator has decided about a person or a community. storage/tables/access_marks.h explains the columns.
CREATE TABLE access_mark (
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    date BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    reason TEXT,
    PRIMARY KEY (subject, kind)
) WITHOUT ROWID;
CREATE INDEX access_mark_by_kind ON access_mark (kind, date);

-- Each change made with `chancellor admin`.
CREATE TABLE admin_action (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    date BIGINT NOT NULL,
    operator TEXT NOT NULL,
    command TEXT NOT NULL,
    subject TEXT,
    reason TEXT
);

ALTER TABLE outbox ADD COLUMN owed_since BIGINT NOT NULL DEFAULT 0;
CREATE INDEX seat_by_community ON seat (community, closed);
CREATE INDEX tournament_by_community ON tournament (community, stage);
CREATE INDEX posted_threads ON posted (game) WHERE review_at IS NULL;
