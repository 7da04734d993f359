-- How a person's stored games in one channel have ended, so that a profile need not read the games.
CREATE TABLE result_total (
    person TEXT NOT NULL,
    channel TEXT NOT NULL,
    variant TEXT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    PRIMARY KEY (person, channel, variant)
) WITHOUT ROWID;
INSERT INTO result_total (person, channel, variant, wins, draws, losses)
    SELECT person, channel, variant,
        COUNT(CASE WHEN winner = CASE WHEN player_one = side THEN 1 ELSE 2 END THEN 1 END),
        COUNT(CASE WHEN winner = 0 THEN 1 END),
        COUNT(CASE WHEN winner = CASE WHEN player_one = side THEN 2 ELSE 1 END THEN 1 END)
    FROM seat JOIN game ON number = seat.game
    WHERE closed > 0 AND person IS NOT NULL AND (winner <> 0 OR reason NOT IN ('aborted', 'forfeit'))
    GROUP BY person, channel, variant;
