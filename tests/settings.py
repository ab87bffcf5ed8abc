import atexit
import os
import shutil
import tempfile

# Each test process gets a data folder of its own, and none of the developer's settings.
_folder = tempfile.mkdtemp(prefix="queens-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("SQ_", "EMAIL_URL"))]:
    del os.environ[_name]
os.environ.update(SQ_DATA_DIR=_folder, SQ_SECRET_KEY="for tests only " * 4, SQ_BOT_DELAY="0")
os.environ["SQ_SETTINGS"] = os.devnull

from sleepingqueens.settings import *  # noqa: E402, F403
from sleepingqueens.settings import DATABASES  # noqa: E402

WHITENOISE_AUTOREFRESH = True  # or each new test client would first list every static file
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads really compete for its lock.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
