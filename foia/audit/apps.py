from importlib import import_module

from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "foia.audit"

    def ready(self) -> None:
        # Registered here, as every other app with models builds on this one.
        import_module("foia.query_plans")
