"""Settings. Every default suits a laptop; docs/commands.md lists the variables."""

import gc
import os
import secrets
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir

# At Python's default threshold, a very large import spends a fifth of its time collecting.
gc.set_threshold(20_000)

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = (
    Path(os.environ.get("TAGWRIGHT_DATA_DIR") or user_data_dir("tagwright", appauthor=False))
    .expanduser()
    .resolve()
)
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    raise SystemExit(f"Cannot keep data in {DATA_DIR}: {error.strerror}.") from error


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    # Processes that start together must agree on one key.
    with FileLock(DATA_DIR / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


SECRET_KEY = _stored_secret_key()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "tagger_site",
    "tagger_site.jobs",
    "corpus",
    "corpus.web",
    "corpus.writing",
    "suggestions",
    "suggestions.api",
    "suggestions.discovery",
    "suggestions.experiments",
    "suggestions.feedback",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "tagger_site.urls"
WSGI_APPLICATION = "tagger_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tagwright.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Readers never wait, and writers queue up instead of failing on a lock upgrade.
            # At the default checkpoint size, a large import would sync after every batch.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=10000",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "sesame.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESAME_ONE_TIME = True
SESAME_MAX_AGE = 60 * 60
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
# Cookies ignore ports, so Django's default names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "tagwright_session"
CSRF_COOKIE_NAME = "tagwright_csrf"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Swagger UI, found without importing ninja, which would slow the start of every command.
STATICFILES_DIRS.append(Path(find_spec("ninja").origin).parent / "static")  # type: ignore[union-attr,arg-type]
WHITENOISE_USE_FINDERS = True  # No collectstatic step.

# What several machines share: model versions and uploads.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_DIR

REDIS_URL = os.environ.get("REDIS_URL", "")
# None leaves it to `hosting` to tell. A value that is not a clear "no" takes the safe side.
_hosted = os.environ.get("TAGWRIGHT_HOSTED", "").strip().lower()
HOSTED = _hosted not in ("0", "false", "no", "off") if _hosted else None
MAX_UPLOAD_BYTES = 2 * 1024**3

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
