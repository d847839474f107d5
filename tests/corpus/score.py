"""Score the offline reader on the corpus, by the shared grader's marks.

python -m tests.corpus.score [--held-out] [--misses] [OFFICE...]
"""

import runpy
from argparse import ArgumentParser
from collections import Counter
from datetime import date
from functools import cache
from itertools import cycle

from directive.engine.fill import fill
from directive.priors_json import PriorEntry
from intake.triage.assessment import assess
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reading, ReadItem
from intake.triage.submission import StatedItem
from tests.corpus.requests import FOLDER, HELD_OUT, TUNING, load_offices

MARKS = (
    *("all_correct", "reading_exact", "asked_instead", "wrong_proposal"),
    *("under_search", "wrong_prior", "false_reuse", "false_duplicate"),
)


@cache
def grader():
    return runpy.run_path(FOLDER.parents[2] / "shared" / "tools" / "grade.py")


def log_of(office):
    """Of four requests, one was searched whole, one by half, one but for a value, and one not at all."""
    priors = []
    for number, request in enumerate(office.requests):
        if request.route != "propose" or number % 4 == 3 or request.has("x"):
            continue
        stated = (StatedItem(**item).item() for item in request.items())
        for one in (one for item in stated for one in fill(item, office.policy, request.received)):
            if not one.problem:
                scope = _VARIATIONS[number % 4](one.box.as_json(), office, number // 4)
                closing = {"search_cutoff": scope["window_to"], "produced_on": "2026-12-31"}
                priors.append(scope | closing | {"id": f"P{len(priors)}", "status": "released_in_full"})
    return priors


def _halved(scope, *_):
    first, last = (date.fromisoformat(scope[end]) for end in ("window_from", "window_to"))
    return scope | {"window_to": (first + (last - first) / 2).isoformat()}


def _near_miss(scope, office, turn):
    """What a reader that overlooked one value would have asked for."""
    if turn % 2 or scope.get("subjects"):
        other = {"matters": [office.policy.default_matter], "subjects": []}
        if scope["matters"] != other["matters"]:
            return scope | other
    axis = ("topics", "custodians", "record_types")[turn % 3]
    others = [term.key for term in office.policy.in_use[axis] if term.key not in scope[axis]]
    return scope | {axis: others or scope[axis][:1]}


_VARIATIONS = (lambda scope, *_: scope, _halved, _near_miss)


class Examiner:
    def __init__(self, office, reader):
        self.office, self.reader, self.log = office, reader, log_of(office)
        self.priors = [PriorEntry(**prior).search() for prior in self.log]

    def answer(self, request):
        reading = self.reader.read(request.text, request.received, self.office.policy)
        return reading, assess(reading, self.office.policy, request.received, lambda _: self.priors).as_line()

    def marks(self, request, line):
        case, grade = request.as_case(), grader()
        if case["items"] and self._must_be_asked_about(request):
            case["route"] = "clarify" if line["route"] == "clarify" else case["route"]
        demand, left, key = grade["answer_key"](case, self.office.rules, self.log)
        return grade["judge"](grade["in_the_labels_terms"](line, case), demand, left, key)

    def _must_be_asked_about(self, request):
        """The rules stop a re-release to an item that says nothing of what its records are about."""
        items = tuple(ReadItem(StatedItem(**item).item()) for item in request.items())
        right = assess(Reading("offline", items), self.office.policy, request.received, lambda _: self.priors)
        return right.route == "clarify"

    def added_words(self, duplicates):
        """How many requests that a prior answers still seem answered after one more sentence."""
        tally = Counter()
        for kind, tag in (("more", "x"), ("nothing", "n")):
            for sentence, request in zip(getattr(self.office, kind), cycle(duplicates), strict=False):
                _, line = self.answer(request.with_sentence(sentence, tag))
                tally.update({f"{kind} added": 1, f"{kind} stays": line["disposition"] == "DUPLICATE"})
        return tally


def score(office, reader, on_miss=None):
    """Requests with words that no value can state have no right reading, and count as added words."""
    examiner, tally, duplicates = Examiner(office, reader), Counter(), []
    for request in office.requests:
        reading, line = examiner.answer(request)
        if request.has("x"):
            continue
        marks = examiner.marks(request, line)
        tally.update(requests=1, **marks)
        if marks["all_correct"] and line["disposition"] == "DUPLICATE":
            duplicates.append(request)
        if on_miss and not marks["all_correct"]:
            on_miss(request, reading, marks)
    return tally + examiner.added_words(duplicates)


def in_words(tally):
    marks = (f"{mark} {tally[mark]} ({tally[mark] / tally['requests']:.1%})" for mark in MARKS)
    added = (
        f"{kind}: {tally[f'{kind} stays']} of {tally[f'{kind} added']} stay" for kind in ("more", "nothing")
    )
    return f"{tally['requests']} requests: {', '.join(marks)}; {'; '.join(added)}"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("offices", nargs="*")
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()

    def show(request, reading, marks):
        print(request.id, [mark for mark, true in marks.items() if true], repr(request.text))
        print("   ", [item.stated for item in reading.items], reading.questions, reading.doubts)

    total = Counter()
    for office in load_offices(HELD_OUT if options.held_out else TUNING):
        if office.name in (options.offices or [office.name]):
            tally = score(office, OfflineReader(), show if options.misses else None)
            print(office.name, in_words(tally))
            total += tally
    print("all", in_words(total))


if __name__ == "__main__":
    main()
