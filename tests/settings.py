"""The site's settings, pointed at a scratch folder so that tests never touch real data."""

import atexit
import os
import shutil
import tempfile

os.environ["TAGWRIGHT_DATA_DIR"] = tempfile.mkdtemp(prefix="tagwright-tests-")
os.environ.pop("REDIS_URL", None)
atexit.register(shutil.rmtree, os.environ["TAGWRIGHT_DATA_DIR"], ignore_errors=True)

from tagger_site.settings import *  # noqa: F403
from tagger_site.settings import DATA_DIR, DATABASES

# A file, as in production: an in-memory database locks differently.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
