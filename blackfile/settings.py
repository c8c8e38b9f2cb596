"""Everything that differs between machines comes from the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from blackfile import environment
from blackfile.data_folder import data_folder, secret_key

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and styles inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data_folder()

DEBUG = environment.debug()
SECRET_KEY = secret_key(DATA)

# Addresses

PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.other_hosts()]
if _host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds()) if SESSION_COOKIE_SECURE else 0
SILENCED_SYSTEM_CHECKS = [
    # HSTS for subdomains, and preloading, would bind a domain's other sites too.
    "security.W005",
    "security.W021",
    # The proxy redirects to HTTPS. Doing it here would cut off health checks and local bots.
    "security.W008",
]
CSRF_FAILURE_VIEW = "blackfile.errors.csrf_failure"
ROOT_URLCONF = "blackfile.urls"

# Apps and pages

INSTALLED_APPS = [
    "blackfile",
    "sessions",
    "casefiles",
    "characters",
    "campaign",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "template_partials.apps.SimpleAppConfig",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "campaign.web.middleware.CompressText",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "campaign.web.middleware.ApiMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "campaign.accounts.sign_ins.JoinedAuthentication",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.web.middleware.PageMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "blackfile.view_as.ViewAsMiddleware",
    "axes.middleware.AxesMiddleware",
]
_files = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _files)],
                )
            ],
            "builtins": [
                "campaign.templatetags.blackfile",
                "campaign.templatetags.news",
                "campaign.templatetags.remember",
                "casefiles.templatetags.handouts",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STATICFILES_DIRS = [ASSETS / "static"]
MEDIA_ROOT = DATA / "uploads"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
USE_I18N = False
TIME_ZONE = "UTC"

# Database

WEB_THREADS = 10
DATABASES: dict[str, dict[str, Any]]
if _postgres := environment.postgres():
    DATABASES = {"default": _postgres | {"CONN_HEALTH_CHECKS": True}}
    # By default the pool retries ever more slowly, and can miss the database's return by minutes.
    _pool = {"min_size": 1, "max_size": WEB_THREADS + 3, "timeout": 10, "reconnect_timeout": 5}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = _pool
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "blackfile.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite has no row locks, so each transaction takes the write lock as it begins.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "campaign.accounts.sign_ins"
SESSION_COOKIE_NAME = "blackfile_session"
CSRF_COOKIE_NAME = "blackfile_csrf"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())

# A table shares one address, so a lock-out is for one name at one address, and it wears off.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "campaign.accounts.forms.attempted_name"
AXES_CLIENT_IP_CALLABLE = "campaign.web.rates.address_of"
AXES_LOCKOUT_CALLABLE = "blackfile.errors.locked_out"

# API

API_RATE = environment.api_rate()
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaign.web.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "drf_standardized_errors.handler.exception_handler",
}
DRF_STANDARDIZED_ERRORS = {
    "EXCEPTION_HANDLER_CLASS": "campaign.web.errors.ProblemHandler",
    "EXCEPTION_FORMATTER_CLASS": "campaign.web.errors.ProblemFormatter",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Blackfile",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": ["blackfile.api_docs.with_headers"],
}

# Background work

DISCORD_ORIGIN = "https://discord.com"
REDIS_URL = environment.redis_url()
REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 2}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "blackfile.logs.WithoutCredentials",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is no news.
        "django.request": {"level": "ERROR"},
        # After a restore, every browser that was signed in would cause this.
        "django.security.SuspiciousSession": {"level": "CRITICAL"},
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "django.security.TooManyFieldsSent": {"level": "CRITICAL"},
        "django.security.TooManyFilesSent": {"level": "CRITICAL"},
        # Below this it logs each URL, and a webhook's is its credential.
        "httpx": {"level": "WARNING"},
    },
}
