-- Check-ins, series, round deadlines and league appointments. storage/tables/calendar.h explains the columns.

CREATE TABLE check_in (
    tournament BIGINT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (tournament, person)
) WITHOUT ROWID;

CREATE TABLE series (
    number BIGINT NOT NULL,
    latest BIGINT NOT NULL,
    planned BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    season BIGINT NOT NULL,
    idle BIGINT NOT NULL,
    is_stopped BIGINT NOT NULL,
    PRIMARY KEY (number)
) WITHOUT ROWID;

CREATE TABLE edition (
    tournament BIGINT NOT NULL,
    series BIGINT NOT NULL,
    season BIGINT NOT NULL,
    PRIMARY KEY (tournament)
) WITHOUT ROWID;
CREATE INDEX edition_by_season ON edition (series, season);

CREATE TABLE season_score (
    tournament BIGINT NOT NULL,
    entrant BIGINT NOT NULL,
    points BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (tournament, entrant)
) WITHOUT ROWID;

CREATE TABLE round_deadline (
    tournament BIGINT NOT NULL,
    round BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    step BIGINT NOT NULL,
    due BIGINT NOT NULL,
    clock_lag BIGINT NOT NULL,
    last_fixture BIGINT NOT NULL,
    paused_at BIGINT,
    PRIMARY KEY (tournament, round)
) WITHOUT ROWID;

CREATE TABLE appointment (
    tournament BIGINT NOT NULL,
    game BIGINT NOT NULL,
    agreed BIGINT NOT NULL,
    sides BLOB NOT NULL,
    PRIMARY KEY (game)
) WITHOUT ROWID;
CREATE INDEX appointment_by_tournament ON appointment (tournament);

CREATE TABLE time_used (
    tournament BIGINT NOT NULL,
    game BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    used BIGINT NOT NULL,
    PRIMARY KEY (tournament, game, seat)
) WITHOUT ROWID;
