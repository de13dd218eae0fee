"""Finding pairs among whole corpora, in batches that survive any interruption."""
