-- From schema 1 to 2. Every game keeps its rank, and every player their statistics.

ALTER TABLE players ADD COLUMN likeness TEXT;
ALTER TABLE players ADD COLUMN has_played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN begun REAL;
ALTER TABLE games ADD COLUMN last_move REAL;
ALTER TABLE games ADD COLUMN outcome TEXT;
ALTER TABLE games ADD COLUMN counted REAL;
ALTER TABLE games ADD COLUMN fair_start INTEGER;
ALTER TABLE games ADD COLUMN fair_line TEXT;

UPDATE games SET
    begun = coalesce(started, CASE unranked WHEN 'solver' THEN created END),
    last_move = coalesce(finished, started),
    -- Schema 1 told the seed of any unranked game.
    shuffled = shuffled AND unranked IS NULL,
    outcome = CASE
        WHEN finished IS NOT NULL THEN 'won'
        WHEN EXISTS (
            SELECT 1 FROM games AS later
            WHERE later.player = games.player AND later.started > games.started
        ) THEN 'lost'
    END;
UPDATE games SET counted = started WHERE outcome IS NOT NULL;

UPDATE players SET likeness = likeness_of(name) WHERE name IS NOT NULL;
UPDATE players SET has_played = 1 WHERE id IN (SELECT player FROM games WHERE begun IS NOT NULL);

DROP INDEX guests;
CREATE INDEX guests ON players (has_played, last_deal) WHERE name IS NULL;
CREATE INDEX likenesses ON players (likeness);
