import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.installation import Installation

RELEASES = Path(__file__).parent / "releases"
BLOG_PASSWORD, MEMBER_PASSWORD = "made-up application password", "made-up member's password"


def laptop(folder):
    """An installation on SQLite with a key of its own, whatever the suite runs on."""
    return Installation(folder, DATABASE_URL="", REDIS_URL="", TAGWRIGHT_SECRET_KEY="")


def rows_of(dump):
    """`dumpdata`'s output as {model: {key: fields}}. It shares no code with `backup`."""
    rows = {}
    for row in json.loads(dump):
        rows.setdefault(row["model"], {})[str(row["pk"])] = row["fields"]
    return rows


def repack(source, target, change):
    """Copy a backup, with `change(name, content)` for each member; None leaves it out."""
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            if (content := change(name, old.read(name))) is not None:
                new.writestr(name, content)
    return target
