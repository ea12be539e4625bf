import os
from typing import Any

from botocore.config import Config
from storages.backends.s3 import S3Storage


class Bucket(S3Storage):
    """An S3 storage that gives up on a silent server, and that a forked process may use."""

    def __init__(self, **options: Any) -> None:
        super().__init__(
            client_config=Config(connect_timeout=3, read_timeout=20, retries={"max_attempts": 2}),
            max_memory_size=2**24,  # By default a whole file is read into memory.
            **options,
        )
        if hasattr(os, "register_at_fork"):
            # Its state for pickling is all but the connections, which two processes cannot share.
            os.register_at_fork(after_in_child=lambda: self.__setstate__(self.__getstate__()))
