"""For the scripts that fill a site through Django's test client."""

import django
from django.conf import settings
from django.core.management import call_command


def start():
    settings.INSTALLED_APPS.append("rest_framework.authtoken")
    settings.ALLOWED_HOSTS.append("testserver")
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    django.setup()
    call_command("migrate", verbosity=0)
