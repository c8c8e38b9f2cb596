"""Celery's worker and scheduler as threads, for a server with no Redis."""

from threading import Thread

from celery.beat import Service

from blackfile.celery import app


def start_background_threads() -> None:
    worker = app.WorkController(
        pool_cls="solo",
        concurrency=1,
        hostname="embedded@localhost",
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    # A sweep takes up whatever a task left undone, so these can be cut off when the server stops.
    Thread(target=worker.start, name="worker", daemon=True).start()
    Thread(target=beat.start, name="beat", daemon=True).start()
