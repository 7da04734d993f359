-- So that `top` and `rating` need not read all of a community's ratings.
CREATE INDEX rating_by_points ON rating (community, variant, points DESC, deviation, person);
-- Only these can be settled; whether they still are depends on the date.
CREATE INDEX rating_once_settled ON rating (community, variant, points DESC, deviation, person, volatility, played)
    WHERE deviation <= 110;

-- `games` counts a game once for each of its rated players.
CREATE TABLE rating_total (
    community TEXT NOT NULL,
    variant TEXT NOT NULL,
    players BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (community, variant)
) WITHOUT ROWID;
INSERT INTO rating_total (community, variant, players, games)
    SELECT community, variant, COUNT(*), SUM(wins + draws + losses) FROM rating GROUP BY community, variant;
