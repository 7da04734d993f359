-- Version 2 of the tournament record. storage/tables/tournaments.h and common/tournament.h explain the columns.
ALTER TABLE tournament ADD COLUMN record_version BIGINT NOT NULL DEFAULT 1;
ALTER TABLE tournament ADD COLUMN starters BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN awaited_lot BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN notices BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournament ADD COLUMN is_restored BIGINT NOT NULL DEFAULT 0;

CREATE TABLE tournament_option (
    tournament BIGINT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (tournament, name)
) WITHOUT ROWID;

-- Like the record, it holds ids, and no person's name.
CREATE TABLE tournament_act (
    tournament BIGINT NOT NULL,
    number BIGINT NOT NULL,
    kind TEXT NOT NULL,
    word_1 TEXT,
    word_2 TEXT,
    word_3 TEXT,
    number_1 BIGINT NOT NULL,
    number_2 BIGINT NOT NULL,
    number_3 BIGINT NOT NULL,
    author TEXT,
    rounds_paired BIGINT NOT NULL,
    fixture_count BIGINT NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE INDEX tournament_act_by_author ON tournament_act (author);
