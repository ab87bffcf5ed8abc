"""The backups that the site makes by itself. The file format is in database/backups.py."""
