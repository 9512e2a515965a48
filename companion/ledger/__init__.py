"""The campaign's SQLite file."""
