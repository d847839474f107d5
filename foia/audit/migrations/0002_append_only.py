from typing import Any

from django.db import migrations

REFUSAL = "the audit trail is append-only"
GUARD = {
    "sqlite": [
        f"CREATE TRIGGER {name} BEFORE {change} ON {table} BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for name, change, table in (
            ("audit_event_no_update", "UPDATE", "audit_event"),
            ("audit_event_no_delete", "DELETE", "audit_event"),
            ("audit_detail_no_update", "UPDATE", "audit_detail"),
        )
    ],
    "postgresql": [
        f"CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$",
        "CREATE TRIGGER audit_event_guard BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_event EXECUTE FUNCTION audit_refuse()",
        "CREATE TRIGGER audit_detail_guard BEFORE UPDATE ON audit_detail EXECUTE FUNCTION audit_refuse()",
    ],
}
UNGUARD = {
    "sqlite": [
        "DROP TRIGGER audit_event_no_update",
        "DROP TRIGGER audit_event_no_delete",
        "DROP TRIGGER audit_detail_no_update",
    ],
    "postgresql": ["DROP FUNCTION audit_refuse() CASCADE"],
}


def running(statements: dict[str, list[str]]) -> Any:
    def run(apps: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial")]
    operations = [migrations.RunPython(running(GUARD), running(UNGUARD))]
