"""`foia mcp`: an MCP server on standard input and output."""

import os
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from directive.validation import InputError
from foia.cli.site import require_migrated, start_site


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "The assistant starts this command itself, with FOIA_TOKEN set to an API token."


def run(options: Namespace) -> int:
    if not find_spec("mcp"):
        raise InputError("it needs the mcp extra: pip install 'foia-desk[mcp]'")
    if not (secret := os.environ.get("FOIA_TOKEN", "").strip()):
        raise InputError("set FOIA_TOKEN to an API token, which `foia token USERNAME` prints")
    start_site()
    require_migrated()
    from foia.accounts.tokens.actions import admit
    from intake.api.assistant import server_for

    admit(secret)
    server_for(secret).run("stdio")
    return 0
