"""Stores this release's data folder, its backup and an account of both, for later releases to open:

    python -m tests.data.make

Run it last before a release, and never again for that version.
"""

import json
import shutil
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tagger_site import __version__
from tests.data.support import RELEASES, laptop, rows_of


def main():
    with tempfile.TemporaryDirectory() as scratch:
        site, release = laptop(Path(scratch) / "data"), Path(scratch) / "release"
        release.mkdir()
        site.output("migrate")
        script = "from tests.data.furnish import furnish; print(furnish())"
        token = site.output("shell", "-v0", "-c", script).strip()
        rows = rows_of(site.output("dumpdata", "--all", "--exclude", "sessions"))
        posts = list(map(json.loads, site.output("export_corpus").splitlines()))
        contents = {"token": token, "posts": posts, "rows": rows}
        text = json.dumps(contents, ensure_ascii=False, separators=(",", ":"))
        (release / "contents.json").write_text(text.replace("},", "},\n") + "\n", "utf-8")
        site.output("backup", release / "backup.zip")
        site.rows("VACUUM")
        with ZipFile(release / "data-folder.zip", "w", ZIP_DEFLATED) as packed:
            for path in sorted(site.folder.rglob("*")):
                packed.write(path, path.relative_to(site.folder))
        shutil.rmtree(RELEASES / __version__, ignore_errors=True)
        shutil.copytree(release, RELEASES / __version__)


if __name__ == "__main__":
    main()
