"""Settings. Every default suits a laptop; docs/hosting.md lists the variables."""

import gc
import os
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_dir

from tagger_site import disk, environment

# At Python's default threshold, a very large import spends a fifth of its time collecting.
gc.set_threshold(20_000)

_package = Path(__file__).resolve().parent
# Where `templates` and `static` are: inside the package once installed, beside it in a checkout.
BASE_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = (
    Path(os.environ.get("TAGWRIGHT_DATA_DIR") or user_data_dir("tagwright", appauthor=False))
    .expanduser()
    .resolve()
)
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    raise SystemExit(f"Cannot keep data in {DATA_DIR}: {error.strerror}.") from error

SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(re.sub(r":\d+$", "", urlsplit(PUBLIC_URL).netloc))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Extending HSTS to subdomains could shut out other sites of the operator's for a year.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",  # `urls` loads it, so commands need not.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "tagger_site",
    "tagger_site.entry",
    "tagger_site.jobs",
    "corpus",
    "corpus.web",
    "corpus.writing",
    "suggestions",
    "suggestions.api",
    "suggestions.discovery",
    "suggestions.experiments",
    "suggestions.feedback",
    "suggestions.people",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "tagger_site.middleware.answer_health",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tagger_site.middleware.log_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tagger_site.entry.middleware.LimitsMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{f"{kind}-src": ["'self'"] for kind in ("script", "style", "img", "connect")},
        "form-action": ["'self'"],
    }
}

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

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = [
    "tagger_site.entry.passwords.LimitedBackend",
    "sesame.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "suggestions.api.tokens.RevokeOnNewPassword"},
]
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
OPEN_SIGN_UP = environment.open_sign_up()
API_RATE = environment.whole_number("TAGWRIGHT_API_RATE", 6000)  # An account's, in a minute.
SESAME_ONE_TIME = True
SESAME_MAX_AGE = 60 * 60
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
# Cookies ignore ports, so Django's default names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "tagwright_session"
CSRF_COOKIE_NAME = "tagwright_csrf"

_scheme, EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = environment.mail_server()
EMAIL_USE_TLS, EMAIL_USE_SSL = _scheme == "smtp+tls", _scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    environment.variable("TAGWRIGHT_MAIL_FROM")
    or f"Tagwright <tagwright@{urlsplit(PUBLIC_URL).hostname or 'localhost'}>"
)

TIME_ZONE = "UTC"
USE_I18N = False
LANGUAGE_CODE = "en-gb"  # For dates such as 2 Jan 2027.

STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Swagger UI, found without importing ninja, which would slow the start of every command.
STATICFILES_DIRS.append(Path(find_spec("ninja").origin).parent / "static")  # type: ignore[union-attr,arg-type]
WHITENOISE_USE_FINDERS = True  # No collectstatic step.

# What several machines share: model versions and uploads.
_storage, MEDIA_ROOT = environment.storage(DATA_DIR)
STORAGES = {
    "default": _storage,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

REDIS_URL = environment.redis_url()
# None leaves it to `hosting` to tell. A value that is not a clear "no" takes the safe side.
_hosted = environment.variable("TAGWRIGHT_HOSTED").lower()
HOSTED = _hosted not in ("0", "false", "no", "off") if _hosted else None
MAX_UPLOAD_BYTES = 2 * 1024**3
QUOTA_POSTS = environment.whole_number("TAGWRIGHT_QUOTA_POSTS", 50_000)
QUOTA_MEGABYTES = environment.whole_number("TAGWRIGHT_QUOTA_MB", 1000)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": [disk.shorten_log],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "tagger_site": {"level": environment.log_level(hosted=bool(PUBLIC_URL))},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
