"""The model-labelled data that the shipped models learn from. README.md says how it was made."""
