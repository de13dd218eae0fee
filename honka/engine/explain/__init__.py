"""The evidence for a pair: shared words, and Teika's rules."""
