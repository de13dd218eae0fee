"""Language models of haiku: their tokens, training and sampling."""
