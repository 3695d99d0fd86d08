"""Works unconfigured. docs/operations.md lists the variables that change it."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
from django.utils.functional import lazy

from riyu import home

# A checkout keeps templates and static files at its top level; a wheel keeps them in the package.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def _flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in ("1", "true", "yes", "on")


def _list(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


RIYU_HOME = home.HOME
# Lazy, so that the commands that work on files alone create no RIYU_HOME.
SECRET_KEY = os.environ.get("RIYU_SECRET_KEY") or lazy(home.secret_key, str)()
DEBUG = _flag("RIYU_DEBUG")

CSRF_TRUSTED_ORIGINS = [origin.rstrip("/") for origin in _list("RIYU_HTTPS_ORIGINS")]
_HTTPS = bool(CSRF_TRUSTED_ORIGINS)
# Health checks come from the machine itself, and not through the proxy.
_HOSTS = [*(urlsplit(one).hostname or "" for one in CSRF_TRUSTED_ORIGINS), "localhost", "127.0.0.1"]
ALLOWED_HOSTS = _list("RIYU_ALLOWED_HOSTS") or (_HOSTS if _HTTPS else ["*"])
TRUSTED_PROXY = os.environ.get("RIYU_TRUSTED_PROXY") or ("127.0.0.1" if _HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _HTTPS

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
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotate.middleware.only_own_scripts",
    "annotate.middleware.api_on_first_use",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "annotate.middleware.use_reader_time_zone",
    "annotate.middleware.limit_url_encoded_forms",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotate.middleware.SignInRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "annotate.middleware.ExplainRefusals",
]
ROOT_URLCONF = "riyu.urls"
API_URLCONF = "riyu.api_urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "annotate.templatetags.wording",
            ],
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
_GIVEN = dj_database_url.config() if os.environ.get("DATABASE_URL") else {}
# An SQLite file that the URL names needs the same options.
_OPTIONS = {"OPTIONS": _SQLITE["OPTIONS"]} if _GIVEN.get("ENGINE") == _SQLITE["ENGINE"] else {}
DATABASES = {
    "default": {**(_GIVEN or _SQLITE), **_OPTIONS, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# The kinds of work that a project can hold.
TASKS = ["annotate.tasks.gist.task.GistTask", "annotate.tasks.causal.task.CausalTask"]
# How `models_app` reaches what only `annotate` knows.
JOB_MODULE = "annotate.tasks.base.registry.job_module"
STARTER_FOLDER = "annotate.tasks.base.registry.starter_of_kind"
TIDY_UP = "annotate.jobs.tidy.tidy"
# What a worker that has an encoder does for the requests that wait for it.
ANSWER_PREDICTIONS = "annotate.jobs.answer_predictions.answer_predictions"
REDIS_URL = os.environ.get("REDIS_URL", "")
LEASE_SECONDS = float(os.environ.get("RIYU_LEASE_SECONDS") or 30)

_STORE = os.environ.get("RIYU_STORAGE") or str(RIYU_HOME)
_BUCKET = urlsplit(_STORE)
STORAGES = {
    "default": {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {"bucket_name": _BUCKET.netloc, "location": _BUCKET.path.strip("/")},
    }
    if _BUCKET.scheme == "s3"
    else {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": Path(_STORE).expanduser()},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

AUTH_USER_MODEL = "annotate.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["annotate.api.guards.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["annotate.api.guards.Throttle"],
    "DEFAULT_PARSER_CLASSES": ["annotate.api.guards.BoundedJson"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "annotate.api.guards.Pagination",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "annotate.api.guards.explain",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Riyu",
    "VERSION": "1",
    "DESCRIPTION": "Whatever a token's owner can see and do in the pages, and no more.",
    "SERVE_URLCONF": API_URLCONF,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "PATH_CONVERTER_OVERRIDES": {"key": {"type": "integer", "minimum": 1}},
    "POSTPROCESSING_HOOKS": ["annotate.api.schema.with_refusals"],
}

FILE_UPLOAD_HANDLERS = ["annotate.uploads.SpooledUploadHandler"]
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
# The text of a multipart form, or the API's JSON. The longest paste is 8 MB.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 1024 * 1024

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hant", "繁體中文"), ("ja", "日本語")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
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
