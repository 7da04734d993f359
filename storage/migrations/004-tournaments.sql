-- Tournaments. storage/tournaments.h explains the columns.

CREATE TABLE tournament (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    community TEXT NOT NULL,
    channel TEXT NOT NULL,
    organiser TEXT NOT NULL,
    organiser_name TEXT,
    format BIGINT NOT NULL,
    variant TEXT NOT NULL,
    clock_time BIGINT NOT NULL,
    clock_increment BIGINT NOT NULL,
    clock_is_per_turn BIGINT NOT NULL,
    is_rated BIGINT NOT NULL,
    allows_vacations BIGINT NOT NULL,
    plays_together BIGINT NOT NULL,
    most_players BIGINT NOT NULL,
    army_price BIGINT NOT NULL,
    break_time BIGINT NOT NULL,
    starts BIGINT NOT NULL,
    key_generation BIGINT NOT NULL,
    created BIGINT NOT NULL,

    stage BIGINT NOT NULL DEFAULT 0,
    rounds BIGINT NOT NULL DEFAULT 0,
    rounds_paired BIGINT NOT NULL DEFAULT 0,
    break_ends BIGINT NOT NULL DEFAULT 0,
    seed TEXT,
    chain BLOB,
    lots BIGINT NOT NULL DEFAULT 0,
    first_lot BLOB,
    record_parts BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX tournament_by_channel ON tournament (channel);
CREATE INDEX tournament_by_organiser ON tournament (organiser);

-- Someone who was removed before the start is kept, with the number 0, so that they cannot join again.
CREATE TABLE entrant (
    tournament BIGINT NOT NULL,
    person TEXT NOT NULL,
    number BIGINT NOT NULL,
    name TEXT,
    rating BIGINT NOT NULL,
    army TEXT,
    presence BIGINT NOT NULL,
    PRIMARY KEY (tournament, person)
) WITHOUT ROWID;
CREATE INDEX entrant_by_person ON entrant (person);

CREATE TABLE fixture (
    tournament BIGINT NOT NULL,
    number BIGINT NOT NULL,
    round BIGINT NOT NULL,
    board BIGINT NOT NULL,
    white BIGINT NOT NULL,
    black BIGINT NOT NULL,
    game BIGINT NOT NULL,
    result BIGINT NOT NULL,
    lot BIGINT NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE INDEX fixture_pending ON fixture (tournament, game) WHERE result = 0;

-- A tournament's record is its parts in order. It holds ids, and no person's name.
CREATE TABLE journal_part (
    tournament BIGINT NOT NULL,
    number BIGINT NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
