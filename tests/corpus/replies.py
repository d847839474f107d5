"""Measure a language model that cannot be called from here, on the first requests of some offices.

python -m tests.corpus.replies prompts FOLDER   write the prompts, to be answered by a model that sees no more
python -m tests.corpus.replies cache FOLDER     turn its answers into a cache for `foia eval --cache`
python -m tests.corpus.replies score            run `foia eval` with each reader on that cache
"""

import json
import os
from argparse import ArgumentParser, RawTextHelpFormatter
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from foia import cli
from intake.triage.readers import MODES
from intake.triage.reading.model.excerpt import Excerpt
from intake.triage.reading.model.prompt import Prompt, build_prompt
from intake.triage.reading.offline import OfflineReader
from tests.corpus.requests import HELD_OUT, load_office
from tests.corpus.score import Examiner

OFFICES = (HELD_OUT / "fire-district.txt", HELD_OUT / "river-city.txt")
CACHE, FIRST, MODEL = HELD_OUT / "replies.jsonl", 50, "stand-in"
# With a cap of nothing, a reply that is missing from the cache is never asked for.
REPLAY = {"FOIA_MODEL": MODEL, "OPENAI_API_KEY": "unused", "FOIA_MODEL_DAILY_CAP": "0"}
README = """\
Each folder is one office. `system.txt` is the system prompt and `schema.json` is the schema of a reply.
Each line of `requests.jsonl` has an `id` and a `user` message. Answer each by itself, as the assistant.

Write the answers to `answers.jsonl` in the same folder, one to a line:

    {"id": "the request's id", "reply": {the reply, which follows schema.json}}
"""


def scorable(office, first):
    """Words that no value can state leave a request with no right reading."""
    return [request for request in office.requests if not request.has("x")][:first]


def prompt_for(request, policy):
    offline = OfflineReader().read(request.text, request.received, policy)
    return build_prompt(Excerpt(request.text, offline).text, request.received, policy, offline, ())


def write_prompts(office, requests, folder):
    prompts = {request.id: prompt_for(request, office.policy) for request in requests}
    (system,) = {prompt.system for prompt in prompts.values()}
    folder.mkdir(parents=True, exist_ok=True)
    (folder.parent / "README.md").write_text(README, "utf-8")
    (folder / "system.txt").write_text(system, "utf-8")
    (folder / "schema.json").write_text(json.dumps(prompts[requests[0].id].schema), "utf-8")
    _write_lines(
        folder / "requests.jsonl", ({"id": key, "user": one.request} for key, one in prompts.items())
    )


def cache_lines(folder):
    """Keyed by the prompts as they were answered, so a reply is never replayed for another prompt."""
    system, schema = ((folder / name).read_text("utf-8") for name in ("system.txt", "schema.json"))
    replies = {line["id"]: line["reply"] for line in _read_lines(folder / "answers.jsonl")}
    for line in _read_lines(folder / "requests.jsonl"):
        key = Prompt(system, line["user"], json.loads(schema)).key(MODEL)
        yield {"key": key, "id": line["id"], "reply": json.dumps(replies[line["id"]], ensure_ascii=False)}


def evaluate(office, requests, cache, reader):
    """The report of `foia eval`, against the log that the corpus makes for this office."""
    examiner = Examiner(office, OfflineReader())
    with TemporaryDirectory() as name, patch.dict(os.environ, REPLAY), redirect_stdout(StringIO()) as out:
        folder = Path(name)
        (folder / "policy.json").write_text(json.dumps(office.rules), "utf-8")
        (folder / "priors.json").write_text(json.dumps(examiner.log), "utf-8")
        _write_lines(folder / "cases.jsonl", (_case(request, examiner) for request in requests))
        options = ["--office", name, "--reader", reader, "--cache", str(cache), "--json"]
        assert cli.main(["eval", str(folder / "cases.jsonl"), *options]) == 0
    return json.loads(out.getvalue())


def tally(reader, paths=OFFICES, cache=CACHE, first=FIRST):
    total = Counter()
    for office in map(load_office, paths):
        report = evaluate(office, scorable(office, first), cache, reader)
        usage = {name: report["model"][name] for name in ("needed", "replayed", "readings_used")}
        total.update(cases=report["cases"], **report["marks"], **usage)
    return total


def _case(request, examiner):
    case = request.as_case()
    if case["items"] and examiner.key(request).route == "clarify":
        return case | {"route": "clarify", "items": [], "or_items": case["items"]}
    return case


def _read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line.strip()]


def _write_lines(path, lines):
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), "utf-8")


def main():
    parser = ArgumentParser(description=__doc__, formatter_class=RawTextHelpFormatter)
    parser.add_argument("job", choices=("prompts", "cache", "score"))
    parser.add_argument("folder", type=Path, nargs="?", default=Path("prompts"))
    parser.add_argument("--offices", type=Path, nargs="+", default=OFFICES, metavar="OFFICE.txt")
    parser.add_argument("--first", type=int, default=FIRST)
    parser.add_argument("--cache", type=Path, default=CACHE)
    options = parser.parse_args()
    if options.job == "prompts":
        for office in map(load_office, options.offices):
            write_prompts(office, scorable(office, options.first), options.folder / office.name)
    elif options.job == "cache":
        folders = (options.folder / path.stem for path in options.offices)
        _write_lines(options.cache, [line for folder in folders for line in cache_lines(folder)])
    else:
        for reader in MODES:
            counts = tally(reader, options.offices, options.cache, options.first)
            print(f"{reader:8}", *(f"{name}={count}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
