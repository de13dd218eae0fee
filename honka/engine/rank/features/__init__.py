"""What the ranker measures of a pair. `table.py` lists the groups of features."""
