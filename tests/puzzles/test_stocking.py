import gzip

import pytest

from games.puzzles import shelves, stocking


def first_lines(folder, count):
    return {
        file.name: gzip.decompress(file.read_bytes()).splitlines()[:count]
        for file in folder.glob("*.gz")
    }


@pytest.mark.slow
def test_stocking_again_begins_each_shelf_as_it_was_shipped(tmp_path, monkeypatch):
    shipped = first_lines(shelves.FOLDER, 1)
    monkeypatch.setattr(shelves, "FOLDER", tmp_path)
    monkeypatch.setattr(stocking, "ON_A_SHELF", 1)
    monkeypatch.setattr(stocking, "DAYS", 1)
    stocking.stock()
    assert shipped and first_lines(tmp_path, 2) == shipped
