"""The two database back ends, prepared queries, migrating and backups."""
