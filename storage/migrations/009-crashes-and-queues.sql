-- Work that crashed the daemon twice. storage/tables/set_aside.h explains the columns.
CREATE TABLE set_aside (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    work TEXT NOT NULL,
    name TEXT NOT NULL,
    subject BIGINT NOT NULL,
    network TEXT,
    amount BIGINT NOT NULL,
    person TEXT,
    detail BLOB NOT NULL,
    version TEXT NOT NULL,
    date BIGINT NOT NULL
);

-- When to see whether the row is still needed. A thread's row has NULL, and is kept with its game.
ALTER TABLE posted ADD COLUMN review_at BIGINT;
UPDATE posted SET review_at = 0 WHERE message NOT IN (SELECT message FROM slot WHERE name LIKE 'thread %');
CREATE INDEX posted_by_review ON posted (review_at) WHERE review_at IS NOT NULL;

-- Jobs queue by class, and within it their owners take turns. Those from before count as long.
ALTER TABLE job ADD COLUMN owner TEXT;
ALTER TABLE job ADD COLUMN cost BIGINT NOT NULL DEFAULT 1000;
ALTER TABLE job ADD COLUMN class BIGINT NOT NULL DEFAULT 2;
UPDATE job SET rank = 0;
DROP INDEX job_by_rank;
CREATE INDEX job_by_rank ON job (claimant, class, rank, number);
CREATE INDEX job_by_owner ON job (owner, claimant, class, rank);
