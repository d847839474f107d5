"""The `foia` command. Each command is a module here, with `configure(parser)` and `run(options)`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from directive.validation import InputError
from foia.cli.site import run_django_command, site_errors, start_site
from foia.refusal import RefusedError


class Command(NamedTuple):
    summary: str
    # Django is started before the module is imported. Other commands may call start_site.
    needs_site: bool = True


COMMANDS = {
    "demo": Command("Serve a sample office on this machine"),
    "init": Command("Set up a real installation, or upgrade its database"),
    "serve": Command("Serve the desk"),
    "worker": Command("Read requests, in processes that take their work from Redis"),
    "check": Command("Propose a disposition for each request in some files", needs_site=False),
    "repeats": Command("Find the requests in a log that had been asked before", needs_site=False),
    "eval": Command("Score a reader against labelled cases", needs_site=False),
    "due": Command("Print the date on which a response is due", needs_site=False),
    "import-log": Command("Import a log of past requests", needs_site=False),
    "annual-report": Command("Print the figures of a fiscal year"),
    "export": Command("Write the office to an office folder"),
    "mail": Command("Take in what is new in the office's mailbox"),
    "token": Command("Print a new API token for a user"),
    "reset-mfa": Command("Remove a user's second factor"),
    "mcp": Command("Give an assistant read-only tools", needs_site=False),
    "audit": Command("Verify the audit trail"),
    "doctor": Command("Check every part of the installation"),
    "backup": Command("Copy the whole desk into one file"),
    "restore": Command("Bring a backup into an empty installation"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show a name's accents must not cost the whole result.
        sys.stdout.reconfigure(errors="backslashreplace")
    # At Python's default of 700 objects, much of start-up is spent looking for garbage.
    gc.set_threshold(50_000)
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or [""]
    try:
        with site_errors():
            if name not in COMMANDS or _means_djangos_check(name, rest):
                return _other(name, rest)
            return _run(name, rest)
    except (InputError, RefusedError) as error:
        print(f"foia {name}: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run(name: str, arguments: list[str]) -> int:
    if COMMANDS[name].needs_site:
        start_site()
    module = import_module(f"foia.cli.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(prog=f"foia {name}", description=COMMANDS[name].summary)
    module.configure(parser)
    return int(module.run(parser.parse_args(arguments)))


def _means_djangos_check(name: str, arguments: list[str]) -> bool:
    bare_from_checkout = not arguments and sys.argv[0].endswith("manage.py")
    return name == "check" and ("--deploy" in arguments or bare_from_checkout)


def _other(name: str, arguments: list[str]) -> int:
    if name in ("-h", "--help", "help"):
        print(_usage())
        return 0
    if name and run_django_command(name, arguments):
        return 0
    print(f"foia: there is no command {name!r}\n\n{_usage()}" if name else _usage(), file=sys.stderr)
    return 2


def _usage() -> str:
    commands = "\n".join(f"  {name:<15}{command.summary}" for name, command in COMMANDS.items())
    return (
        f"usage: foia COMMAND [--help]\n\n{commands}\n\n"
        "Django's own commands, such as changepassword and check --deploy, work too."
    )
