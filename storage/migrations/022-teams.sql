-- Teams. storage/tables/teams.h explains the columns.
CREATE TABLE team (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    community TEXT NOT NULL,
    name TEXT NOT NULL,
    is_open BIGINT NOT NULL
);
CREATE INDEX team_by_community ON team (community);

CREATE TABLE team_member (
    team BIGINT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    role BIGINT NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (team, person)
) WITHOUT ROWID;
CREATE INDEX team_member_by_person ON team_member (person);

-- The name of the team that an entrant plays for, which outlives the team.
ALTER TABLE entrant ADD COLUMN team TEXT;
