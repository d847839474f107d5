"""What programs outside the project rely on. A line may be added to surface.txt, but never taken out."""

import json
import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from django.urls import is_valid_path

from directive.policy_json import POLICY
from directive.priors_json import PriorEntry
from foia.cli import COMMANDS, main
from foia.locations import asset_dir
from intake.api.routes import api
from intake.office.setup.loading import RequestEntry
from tests.support.cases import QUARRY_TEXT
from tests.support.services import CHECKOUT

PAGES = (
    *("/", "/accounts/login/", "/admin/", "/requests/RQ-0001/"),
    *("/public/", "/public/request/", "/public/library/", "/public/log/"),
)


def commands():
    for name in COMMANDS:
        parser = ArgumentParser(add_help=False)
        import_module(f"foia.cli.{name.replace('-', '_')}").configure(parser)
        yield f"command foia {name}"
        for action in parser._actions:
            yield from (
                f"command foia {name} {flag}" for flag in action.option_strings or [action.dest.upper()]
            )


def settings():
    source = "".join(
        path.read_text() for top in ("foia", "intake") for path in (CHECKOUT / top).rglob("*.py")
    )
    names = re.findall(r'[(=,]\s*"((?:FOIA|OPENAI|EMAIL|DEFAULT_FROM|DATABASE|REDIS)_[A-Z_]+)"', source)
    return {f"setting {name}" for name in names}


def fields_of(value, path):
    if isinstance(value, list):
        yield from (field for one in value for field in fields_of(one, f"{path}[]"))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from fields_of(inner, f"{path}.{key}")


def schema_fields(schemas, kind):
    return (f"{kind} {name}.{field}" for name, one in schemas.items() for field in one.get("properties", ()))


def api_surface():
    schema = api.get_openapi_schema()
    yield from schema_fields(schema["components"]["schemas"], "api")
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}"
            yield from (
                f"route {method.upper()} {path} {one['name']}" for one in operation.get("parameters", ())
            )


def folder_surface():
    policy = POLICY.json_schema()
    entries = {"priors": PriorEntry.model_json_schema(), "requests": RequestEntry.model_json_schema()}
    return schema_fields({"policy": policy, **policy["$defs"], **entries}, "folder")


def test_the_surface_is_as_listed(db, client, tmp_path, capsys):
    (tmp_path / "request.txt").write_text(QUARRY_TEXT)
    (tmp_path / "log.csv").write_text(
        "Request ID,Date received,Description\n1,2024-01-05,Emails about the pier\n"
    )
    office = asset_dir("fixtures") / "offices" / "cascadia"

    def printed(*arguments):
        assert main(list(map(str, arguments))) == 0
        return json.loads(capsys.readouterr().out)

    checked = printed(
        "check", "--office", office, "--json", "--received", "2026-03-04", tmp_path / "request.txt"
    )
    offered = {
        *commands(),
        *settings(),
        *api_surface(),
        *folder_surface(),
        *(f"route GET {page}" for page in PAGES if is_valid_path(page)),
        *fields_of(client.get("/healthz").json(), "json healthz"),
        *fields_of(checked, "json check"),
        *fields_of(printed("import-log", tmp_path / "log.csv", "--dry-run", "--json"), "json import-log"),
    }
    listed = set(Path(__file__).with_name("surface.txt").read_text().splitlines())
    assert listed - offered == set(), "These were released, and must keep working."
    assert offered - listed == set(), "These are new. If they are meant to last, add them to surface.txt."


def test_every_setting_is_in_the_manual():
    manual = (CHECKOUT / "docs" / "deployment.md").read_text()
    assert [line for line in settings() if f"`{line.split()[1]}`" not in manual] == []
