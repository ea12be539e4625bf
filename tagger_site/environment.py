"""Reading the settings that an operator gives. A mistake ends the program with one line, which
never repeats a value that may hold a password."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from filelock import FileLock

_SHORTEST_SECRET = 50  # What `check --deploy` asks for.
_LOG_LEVELS = ("INFO", "WARNING", "ERROR")  # At DEBUG, libraries log addresses and signatures.


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def whole_number(name: str, default: int) -> int:
    if not (given := variable(name) or str(default)).isdecimal():
        raise SystemExit(f"{name} must be a whole number, such as {default}.")
    return int(given)


def secret_key(data_dir: Path) -> str:
    if given := variable("TAGWRIGHT_SECRET_KEY"):
        if len(given) < _SHORTEST_SECRET:
            raise SystemExit(f"TAGWRIGHT_SECRET_KEY needs {_SHORTEST_SECRET} characters or more.")
        return given
    if variable("DATABASE_URL"):
        raise SystemExit(
            "With DATABASE_URL, set TAGWRIGHT_SECRET_KEY, to the same value on every machine. "
            "`openssl rand -hex 32` makes one."
        )
    path = data_dir / "secret_key"
    # Processes that start together must agree on one key.
    with FileLock(data_dir / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def database(data_dir: Path) -> dict[str, Any]:
    if url := variable("DATABASE_URL"):
        return _postgresql(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "tagwright.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Readers never wait, and writers queue up instead of failing on a lock upgrade.
            # At the default checkpoint size, a large import would sync after every batch.
            # What is deleted is overwritten, which only some builds do by default.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=10000;"
            "PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    import dj_database_url

    try:
        given = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        given = {}
    if given.get("ENGINE") != "django.db.backends.postgresql" or not given["NAME"]:
        raise SystemExit(
            "DATABASE_URL must look like postgresql://user:password@host/name, "
            "with the password's punctuation percent-encoded."
        )
    # Each side notices within a minute that the other's machine has gone, which frees its locks.
    keepalives = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
    server = [f"-c tcp_{name}={value}" for name, value in keepalives.items()]
    server.append("-c jit=off")  # Compiling a page's query takes longer than running it.
    options: Any = given.get("OPTIONS", {})
    server.append(options.get("options", ""))
    options = {"connect_timeout": 5, **keepalives, **options, "options": " ".join(server)}
    return given | {"ENGINE": "tagger_site.postgresql", "OPTIONS": options}


def redis_url() -> str:
    url = variable("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise SystemExit("REDIS_URL must look like redis://host:6379/0, or rediss:// for TLS.")
    return url


def mail_server() -> tuple[str, str, int, str, str]:
    """The scheme, host, port, user and password. The host is empty if there is no mail."""
    if not (given := variable("EMAIL_URL")):
        return "", "", 0, "", ""
    usual_ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    with suppress(ValueError):
        url = urlsplit(given)
        extras = url.path.strip("/") or url.query or url.fragment
        if url.scheme in usual_ports and url.hostname and not extras:
            user, password = unquote(url.username or ""), unquote(url.password or "")
            # A password never travels in the clear.
            scheme = "smtp+tls" if password and url.scheme == "smtp" else url.scheme
            return scheme, url.hostname, url.port or usual_ports[scheme], user, password
    raise SystemExit(
        "EMAIL_URL must look like smtp+tls://user:password@host:587 (or smtps://, or smtp://), "
        "with the password's punctuation percent-encoded."
    )


def open_sign_up() -> bool:
    if (given := variable("TAGWRIGHT_SIGN_UP").lower()) not in ("", "invitation", "open"):
        raise SystemExit("TAGWRIGHT_SIGN_UP must be invitation or open.")
    return given == "open"


def storage(data_dir: Path) -> tuple[dict[str, Any], Path]:
    """The default storage, and its root if it is a folder."""
    place = variable("TAGWRIGHT_STORAGE")
    if "://" not in place:
        folder = Path(place).expanduser().resolve() if place else data_dir
        with suppress(OSError):  # Review goes on without it, and the health check tells.
            folder.mkdir(mode=0o700, exist_ok=True)
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}, folder
    bucket, _, prefix = place.removeprefix("s3://").partition("/")
    if not place.startswith("s3://") or not bucket:
        raise SystemExit("TAGWRIGHT_STORAGE must be a folder, or look like s3://bucket/prefix.")
    options = {"bucket_name": bucket, "location": prefix.strip("/")}
    return {"BACKEND": "tagger_site.buckets.Bucket", "OPTIONS": options}, data_dir


def public_url() -> str:
    """As a browser names it in an Origin header; empty on a laptop."""
    if not (given := variable("TAGWRIGHT_URL")):
        return ""
    usual_ports = {"http": 80, "https": 443}
    with suppress(ValueError):
        url = urlsplit(given)
        extras = url.path.strip("/") or url.query or url.fragment or url.username
        if url.scheme in usual_ports and url.hostname and not extras:
            host = url.hostname.encode("idna").decode()
            port = "" if url.port in (None, usual_ports[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise SystemExit("TAGWRIGHT_URL must look like https://tags.example.org, with no path.")


def log_level(*, hosted: bool) -> str:
    level = variable("TAGWRIGHT_LOG_LEVEL").upper() or ("INFO" if hosted else "WARNING")
    if level not in _LOG_LEVELS:
        raise SystemExit(f"TAGWRIGHT_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return level
