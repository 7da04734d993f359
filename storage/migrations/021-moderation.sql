-- Bans, blocks, waits and the moderators' log. storage/tables/moderation.h explains the columns.
-- Where a column is called `identity`, `forget` puts a keyed digest in place of the person's id.

CREATE TABLE ban (
    community TEXT NOT NULL,
    identity TEXT NOT NULL,
    name TEXT,
    date BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    reason TEXT,
    PRIMARY KEY (identity, community)
) WITHOUT ROWID;
CREATE INDEX ban_by_community ON ban (community, date);
CREATE INDEX ban_by_end ON ban (ends);

CREATE TABLE block (
    blocker TEXT NOT NULL,
    identity TEXT NOT NULL,
    name TEXT,
    PRIMARY KEY (blocker, identity)
) WITHOUT ROWID;
CREATE INDEX block_by_identity ON block (identity);

CREATE TABLE no_show (
    community TEXT NOT NULL,
    identity TEXT NOT NULL,
    strikes BIGINT NOT NULL,
    date BIGINT NOT NULL,
    wait_ends BIGINT NOT NULL,
    PRIMARY KEY (identity, community)
) WITHOUT ROWID;
CREATE INDEX no_show_by_date ON no_show (date);

CREATE TABLE moderation_act (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    community TEXT NOT NULL,
    channel TEXT,
    date BIGINT NOT NULL,
    moderator TEXT NOT NULL,
    moderator_name TEXT,
    command TEXT NOT NULL,
    person TEXT,
    name TEXT,
    game BIGINT NOT NULL,
    tournament BIGINT NOT NULL,
    span BIGINT NOT NULL,
    detail TEXT,
    reason TEXT
);
CREATE INDEX moderation_act_by_community ON moderation_act (community, number);
CREATE INDEX moderation_act_by_moderator ON moderation_act (moderator);
CREATE INDEX moderation_act_by_person ON moderation_act (person);
CREATE INDEX moderation_act_by_tournament ON moderation_act (tournament);
CREATE INDEX moderation_act_by_date ON moderation_act (date);

-- The points that a rating has gained from one opponent, less those lost to them. `since` is their first game.
-- An empty identity stands for all opponents who were new to the community.
CREATE TABLE rating_gain (
    person TEXT NOT NULL,
    community TEXT NOT NULL,
    variant TEXT NOT NULL,
    identity TEXT NOT NULL,
    points DOUBLE PRECISION NOT NULL,
    since BIGINT NOT NULL,
    PRIMARY KEY (person, community, variant, identity)
) WITHOUT ROWID;
CREATE INDEX rating_gain_by_identity ON rating_gain (identity);
INSERT INTO rating_gain (person, community, variant, identity, points, since)
    SELECT person, community, variant, opponent, SUM(points_after - points_before), MIN(played)
    FROM rated_result WHERE opponent IS NOT NULL GROUP BY person, community, variant, opponent;
-- Whether the result counted towards that shared row.
ALTER TABLE rated_result ADD COLUMN is_against_newcomer BIGINT NOT NULL DEFAULT 0;
