"""Works unconfigured. docs/operations.md lists the variables that change it."""

import os
from pathlib import Path

import dj_database_url
from django.utils.functional import lazy

from riyu import home

# A checkout keeps templates and static files at its top level; a wheel keeps them in the package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def _flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def _list(name: str, default: str = "") -> list[str]:
    return os.environ.get(name, default).replace(",", " ").split()


RIYU_HOME = home.HOME
# Lazy, so that the commands that work on files alone create no RIYU_HOME.
SECRET_KEY = os.environ.get("RIYU_SECRET_KEY") or lazy(home.secret_key, str)()
DEBUG = _flag("RIYU_DEBUG")
ALLOWED_HOSTS = _list("RIYU_ALLOWED_HOSTS", "*")
CSRF_TRUSTED_ORIGINS = _list("RIYU_HTTPS_ORIGINS")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = bool(CSRF_TRUSTED_ORIGINS)

INSTALLED_APPS = [
    "riyu",
    "annotate",
    "models_app",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotate.middleware.only_own_scripts",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotate.middleware.SignInRequired",
    "annotate.middleware.ExplainRefusals",
]
ROOT_URLCONF = "riyu.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": RIYU_HOME / "riyu.sqlite3",
    "OPTIONS": {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    },
    # A file, so that tests meet the same locks as a server does.
    "TEST": {"NAME": RIYU_HOME / "test.sqlite3"},
}
DATABASES = {"default": dj_database_url.config() if os.environ.get("DATABASE_URL") else _SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# A job named `train` is the function `run` of `annotate.jobs.train`.
JOB_PACKAGE = "annotate.jobs"

AUTH_USER_MODEL = "annotate.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
# Counts wrong passwords. The default of 300 entries could be flushed by trying other names.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

FILE_UPLOAD_HANDLERS = ["annotate.uploads.SpooledUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
# Room for the longest judgment that may be pasted, percent-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = os.environ.get("RIYU_TIME_ZONE", "Asia/Taipei")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
