from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from sleepingqueens.runtime.web import static_files
from tools.stack import ROOT


def test_the_address_follows_from_every_file_that_is_served_under_it():
    served = {
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    hashed = static_files.of(settings.INSTALLED_APPS)
    assert set(hashed) == served
    assert {"htmx-2.min.js", "base.css", "live.js"} <= {path.name for path in hashed}
    assert static_files.digest([ROOT / "games/site/styles.py", *hashed]) in settings.STATIC_URL


def test_other_contents_or_another_name_give_another_address(tmp_path):
    digests = set()
    for name, contents in (("a.js", "1"), ("a.js", "2"), ("b.js", "2")):
        (tmp_path / name).write_text(contents)
        digests.add(static_files.digest([tmp_path / name]))
    assert len(digests) == 3
