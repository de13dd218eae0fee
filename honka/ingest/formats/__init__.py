"""One reader for each format that users bring. None touches the database."""
