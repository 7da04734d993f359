-- With these a ruling can rate a game again as if it had ended otherwise. Earlier results get the nearest figures known.
ALTER TABLE rated_result ADD COLUMN deviation_before DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE rated_result ADD COLUMN volatility_before DOUBLE PRECISION NOT NULL DEFAULT 0.06;
UPDATE rated_result SET deviation_before = deviation_after;
