import sqlite3
from contextlib import closing

from sleepingqueens.runtime import service_urls


def test_the_log_shrinks_again_after_a_long_read(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    database = service_urls.database(tmp_path)
    log = tmp_path / "db.sqlite3-wal"
    with (
        closing(sqlite3.connect(database["NAME"], isolation_level=None)) as site,
        closing(sqlite3.connect(database["NAME"], isolation_level=None)) as backup,
    ):
        site.executescript(database["OPTIONS"]["init_command"] + "; CREATE TABLE moves (text)")
        backup.executescript("BEGIN; SELECT * FROM moves")
        site.execute("INSERT INTO moves VALUES (zeroblob(12000000))")
        assert log.stat().st_size > 12_000_000
        backup.execute("ROLLBACK")
        for _ in range(2):  # one move empties the log, and the next starts it anew
            site.execute("INSERT INTO moves VALUES ('king 1')")
        assert log.stat().st_size <= 8_000_000
