from django.apps import AppConfig


class BlackfileConfig(AppConfig):
    name = "blackfile"

    def ready(self) -> None:
        # Tasks are declared with `shared_task`, which needs this app to exist.
        import blackfile.celery  # noqa: F401
