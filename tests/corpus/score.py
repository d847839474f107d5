"""Score the offline reader on the corpus, by the marks of `foia eval`.

python -m tests.corpus.score [--held-out] [--misses] [OFFICE...]
"""

from argparse import ArgumentParser
from collections import Counter
from datetime import date
from itertools import cycle

from directive.engine.fill import fill
from directive.priors_json import PriorEntry
from intake.triage.assessment import Assessment, assess
from intake.triage.evaluation.marks import as_labelled, marks_of, outcome
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reading, ReadItem
from intake.triage.submission import StatedItem
from tests.corpus.requests import HELD_OUT, TUNING, load_offices

MARKS = (
    *("all_correct", "reading_exact", "asked_instead", "wrong_proposal"),
    *("under_search", "wrong_prior", "false_reuse", "false_duplicate"),
)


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
        return reading, self._assess(reading, request)

    def key(self, request):
        """None where the labelled items demand nothing. An item too vague to re-release is asked about."""
        if request.route != "propose":
            return Assessment(request.route, "form", ())
        items = tuple(ReadItem(StatedItem(**item).item()) for item in request.items())
        key = self._assess(Reading("offline", items), request)
        return None if any(item.problem for item in key.items) else key

    def marks(self, request, reading):
        key = self.key(request)
        return marks_of(as_labelled(self._assess(reading, request), key, request.register), key)

    def scorable(self):
        """A request with words that no value can state has no right reading."""
        return [one for one in self.office.requests if not one.has("x") and self.key(one)]

    def _assess(self, reading, request):
        return assess(reading, self.office.policy, request.received, lambda _: self.priors)

    def added_words(self, duplicates):
        """How many requests that a prior answers still seem answered after one more sentence."""
        tally = Counter()
        for kind, tag in (("more", "x"), ("nothing", "n")):
            for sentence, request in zip(getattr(self.office, kind), cycle(duplicates), strict=False):
                _, answer = self.answer(request.with_sentence(sentence, tag))
                tally.update({f"{kind} added": 1, f"{kind} stays": outcome(answer) == "DUPLICATE"})
        return tally


def score(office, reader, on_miss=None):
    examiner, tally, duplicates = Examiner(office, reader), Counter(), []
    for request in examiner.scorable():
        reading, answer = examiner.answer(request)
        marks = examiner.marks(request, reading)
        tally.update(requests=1, **marks)
        if marks["all_correct"] and outcome(answer) == "DUPLICATE":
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
