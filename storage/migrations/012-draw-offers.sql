-- storage/tables/games.h explains the columns.
ALTER TABLE game ADD COLUMN next_draw_offer_a BIGINT NOT NULL DEFAULT 0;
ALTER TABLE game ADD COLUMN next_draw_offer_b BIGINT NOT NULL DEFAULT 0;
