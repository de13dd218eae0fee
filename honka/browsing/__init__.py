"""The queries behind the reading room's pages and charts."""
