"""Stage two: comparing each candidate with the query, and scoring it."""
