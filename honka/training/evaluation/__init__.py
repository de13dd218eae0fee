"""Cross-validation of every method on the same folds."""
