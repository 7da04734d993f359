-- It changes with the tournament's entrants and fixtures. storage/tables/field_cache.h explains it.
ALTER TABLE tournament ADD COLUMN field_stamp BIGINT NOT NULL DEFAULT 0;

CREATE INDEX rated_result_by_date ON rated_result (person, community, variant, played, game);

-- How many ratings have from 16 * `band` points up to the next band, so that a place is a short sum.
CREATE TABLE rating_band (
    community TEXT NOT NULL,
    variant TEXT NOT NULL,
    band BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (community, variant, band)
) WITHOUT ROWID;
-- The databases differ in whether a cast rounds, and the comparison undoes that.
INSERT INTO rating_band (community, variant, band, players)
    SELECT community, variant, band, COUNT(*) FROM (
        SELECT community, variant,
            CAST(points / 16 AS BIGINT) - CASE WHEN CAST(points / 16 AS BIGINT) > points / 16 THEN 1 ELSE 0 END AS band
        FROM rating) AS banded
    GROUP BY community, variant, band;
