"""What the ranker measures of a pair. Each module is a group that `honka evaluate --ablate` can leave out."""
