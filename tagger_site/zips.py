import time
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def new_member(archive: ZipFile, name: str) -> IO[bytes]:
    """Of any size, and quickly compressed. Opened by its name alone, it would be dated 1980."""
    member = ZipInfo(name, time.localtime()[:6])
    member.compress_type = ZIP_DEFLATED
    member._compresslevel = 1  # type: ignore[attr-defined]  # Public only from Python 3.13.
    return archive.open(member, "w", force_zip64=True)
