"""Run Celery workers, and the sweeper that finds work which no worker was told about."""

import logging
import threading
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from celery.apps.worker import Worker
from celery.signals import worker_ready
from celery.worker.worker import WorkController
from django.apps import apps
from django.db import close_old_connections, connections

from foia.celery import app
from foia.ops import heartbeat

log = logging.getLogger(__name__)

SWEEP_SECONDS = 2
_QUIET: dict[str, Any] = {"without_heartbeat": True, "without_mingle": True, "without_gossip": True}


def start_embedded() -> None:
    """A real worker in this process, on the in-memory broker."""
    for recover in _chores("recover"):
        recover()
    app.loader.import_default_modules()
    worker = WorkController(app=app, pool_cls="threads", concurrency=2, **_QUIET)
    thread = threading.Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    _start_sweeper(thread)


def run_separate(processes: int) -> int:
    """Worker processes on Redis, until they are stopped."""
    connections.close_all()
    # Started once the pool has forked, so that no child inherits the sweeper's connection.
    worker_ready.connect(lambda **_: _start_sweeper(threading.main_thread()), weak=False)
    worker = Worker(app=app, concurrency=processes, quiet=True, redirect_stdouts=False, **_QUIET)
    worker.start()
    return int(worker.exitcode or 0)


def _chores(name: str) -> list[Callable[[], None]]:
    """An app's `chores` module may have `sweep`, run often, and `recover`, run at an embedded start."""
    paths = (f"{config.name}.chores" for config in apps.get_app_configs())
    modules = (import_module(path) for path in paths if find_spec(path))
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def _start_sweeper(worker: threading.Thread) -> None:
    def show_life() -> None:
        if worker.is_alive():
            heartbeat.beat()

    for sweep in (show_life, *_chores("sweep")):
        threading.Thread(target=_repeat, args=(sweep,), name=sweep.__module__, daemon=True).start()


def _repeat(sweep: Callable[[], None]) -> None:
    pause = threading.Event()
    while True:
        try:
            close_old_connections()
            sweep()
        except Exception:
            log.exception("%s failed, and will run again", sweep.__module__)
        pause.wait(SWEEP_SECONDS)
