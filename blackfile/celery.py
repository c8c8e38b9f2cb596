from celery import Celery
from celery.schedules import crontab
from django.conf import settings

SWEEP_SECONDS = 10

app = Celery("blackfile", broker=settings.REDIS_URL or "memory://localhost/")
app.conf.update(
    task_ignore_result=True,
    # The database knows what is due, so a message that is lost is simply sent again by a sweep.
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    # The schedule is all here, so beat needs no file of its own.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {
            "task": "blackfile.tasks.sweep",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": SWEEP_SECONDS * 3},
        },
        "tidy": {"task": "blackfile.tasks.tidy", "schedule": crontab(minute="0")},
    },
)
if settings.REDIS_URL:
    app.conf.broker_transport_options = settings.REDIS_TIMEOUTS
else:
    app.conf.broker_transport_options = {"polling_interval": 0.2}
    app.conf.worker_prefetch_multiplier = 0
# Threads other than the one that made the app find it only as the default.
app.set_default()
app.autodiscover_tasks()
