"""SQLite, with the data folder made on first use."""
