"""The `foia` command. Each command is a module here, with `configure(parser)` and `run(options)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from directive.validation import InputError


class Command(NamedTuple):
    summary: str
    needs_site: bool = True


COMMANDS = {
    "check": Command("Propose a disposition for each request in some files", needs_site=False),
    "eval": Command("Score a reader against labelled cases", needs_site=False),
    "due": Command("Print the date on which a response is due", needs_site=False),
    "import-log": Command("Import a log of past requests", needs_site=False),
}


def main(arguments: Sequence[str] | None = None) -> int:
    name, *rest = (sys.argv[1:] if arguments is None else arguments) or [""]
    if name not in COMMANDS:
        return 2
    module = import_module(f"foia.cli.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(prog=f"foia {name}", description=COMMANDS[name].summary)
    module.configure(parser)
    try:
        return int(module.run(parser.parse_args(rest)))
    except InputError as error:
        print(f"foia {name}: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
