"""Finding, ranking and explaining borrowings."""
