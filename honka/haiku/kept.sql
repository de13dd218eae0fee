-- name: stored
SELECT text FROM composition WHERE text = ANY(%s);

-- name: keep
INSERT INTO composition (
    text, lines, kigo, season, fluency, sense, model, model_version, settings, checks,
    nearest_id, nearest_text, nearest_distance
)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s);
