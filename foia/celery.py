"""The Celery app. The database knows what work is left; the broker only wakes the workers."""

import logging
import os
from typing import Any

from celery import Celery, Task
from django.conf import settings
from django.db import transaction
from kombu.exceptions import OperationalError

from foia.broker import celery_options

log = logging.getLogger(__name__)

# Celery puts these above all that it is told, and they may have been set for another program.
for _name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
    os.environ.pop(f"CELERY_{_name}", None)

app = Celery("foia")
app.conf.update(
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # With retries on, a page would hang for as long as Redis is down.
    task_publish_retry=False,
)
if settings.REDIS_URL:
    app.conf.update(
        **celery_options(settings.REDIS_URL),
        worker_prefetch_multiplier=1,
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 2, "max_retries": 0},
    )
else:
    app.conf.update(
        broker_url="memory://localhost",
        worker_prefetch_multiplier=0,
        broker_transport_options={"polling_interval": 0.05},
    )
app.autodiscover_tasks(lambda: settings.INSTALLED_APPS)


def wake(task: "Task[Any, Any]", *arguments: object) -> None:
    """Queue a task once the transaction commits. If the broker is down, a sweep must find the work."""

    def send() -> None:
        try:
            task.delay(*arguments)
        except OperationalError:
            log.warning("The broker is down; %s waits for the sweeper", task.name)

    transaction.on_commit(send, robust=True)
