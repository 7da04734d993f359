-- A timer announces the end of each vacation. Its subject is the moment, by which the vacation is found.
CREATE INDEX vacation_by_end ON vacation (ends);
INSERT INTO timer (kind, subject, clock, due)
SELECT 'vacation', ends, min(name), ends FROM vacation JOIN clock ON person LIKE name || ':%'
WHERE ends > reading GROUP BY ends;
