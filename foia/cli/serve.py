from argparse import ArgumentParser, Namespace

from foia.cli.arguments import port_argument
from foia.cli.site import require_migrated
from foia.ops.server import serve
from intake.triage.readers import Readers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=port_argument, default=8000, metavar="N")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: loopback)")


def run(options: Namespace) -> int:
    require_migrated()
    Readers.from_environment()  # A bad reader setting stops the start, instead of failing every reading.
    return serve(options.host, options.port)
