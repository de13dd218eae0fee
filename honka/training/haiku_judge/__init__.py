"""Training the judge of generated haiku on model-labelled drafts."""
