"""The site's settings, pointed at scratch places so that tests never touch real data."""

import atexit
import os
import secrets
import shutil
import tempfile

from benchmarks.installation import POSTGRESQL, without_settings

for _name in os.environ.keys() - without_settings(os.environ).keys():
    del os.environ[_name]
os.environ["TAGWRIGHT_DATA_DIR"] = tempfile.mkdtemp(prefix="tagwright-tests-")
atexit.register(shutil.rmtree, os.environ["TAGWRIGHT_DATA_DIR"], ignore_errors=True)
if POSTGRESQL:
    os.environ |= {"DATABASE_URL": POSTGRESQL, "TAGWRIGHT_SECRET_KEY": secrets.token_hex(32)}

from tagger_site.settings import *  # noqa: F403
from tagger_site.settings import DATA_DIR, DATABASES

# On SQLite a file, as in production: an in-memory database locks differently.
DATABASES["default"]["TEST"] = {
    "NAME": f"test_{os.getpid()}" if POSTGRESQL else DATA_DIR / "test.sqlite3"
}
