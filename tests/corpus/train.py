"""Learn the offline reader's weights from the corpus: `make train`.

Offices are dealt into folds. Each is read by a tagger that has not seen its fold, which gives the printed
score and the readings from which confidence is learned. The tagger that is kept learns from all of them.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from contextlib import contextmanager
from math import log
from pathlib import Path
from unittest.mock import patch

import numpy as np

from intake.triage.assessment import SURE_TO_RELEASE
from intake.triage.reading import offline
from intake.triage.reading.offline import OfflineReader, confidence, report, tagger
from tests.corpus.examples import examples_of
from tests.corpus.network import learn
from tests.corpus.requests import load_offices
from tests.corpus.score import Examiner, in_words, score

FOLDER = Path(offline.__file__).parent
VARIANTS, EPOCHS = 4, 6
# A reading less likely than this to be exact goes to a person before anything is sent again.
LEAST_CHANCE = 0.2
PENALTY = 1.0


@contextmanager
def using(module, weights):
    with patch.object(module, "_weights", lambda: weights):
        yield


def readings_of(office):
    """The signs of each reading that raised no question, and whether it was exact."""
    examiner = Examiner(office, OfflineReader())
    for request in examiner.scorable():
        with patch.object(report, "confidence", side_effect=lambda *_: 1) as weighing:
            reading, _ = examiner.answer(request)
        if reading.items and not reading.questions:
            yield weighing.call_args.args[1], examiner.marks(request, reading)["reading_exact"]


def learn_confidence(readings):
    """Logistic regression by Newton's method, shifted to put the least chance at the bar for a re-release."""
    names = sorted({name for signs, _ in readings for name in signs})
    table = np.array([[signs.get(name, 0) for name in names] for signs, _ in readings], float)
    exact, weights = np.array([right for _, right in readings], float), np.zeros(len(names))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-table @ weights))
        curve = table.T * (chances * (1 - chances)) @ table + PENALTY * np.eye(len(names))
        weights += np.linalg.solve(curve, table.T @ (exact - chances) - PENALTY * weights)
    found = dict(zip(names, weights, strict=True))
    found["always"] += log(SURE_TO_RELEASE / (1 - SURE_TO_RELEASE)) - log(LEAST_CHANCE / (1 - LEAST_CHANCE))
    return {name: round(float(weight), 2) for name, weight in found.items()}


def cross_validate(folds, taggers):
    """Returns the confidence weights that all the folds give."""
    readings, total = [], Counter()
    for fold, weights in zip(folds, taggers, strict=True):
        with using(tagger, weights):
            readings.append([one for office in fold for one in readings_of(office)])
    for fold, weights, own in zip(folds, taggers, readings, strict=True):
        others = learn_confidence([one for some in readings if some is not own for one in some])
        with using(tagger, weights), using(confidence, others):
            for office in fold:
                tally = score(office, OfflineReader())
                print(office.name, in_words(tally), flush=True)
                total += tally
    print("all", in_words(total))
    return learn_confidence([one for some in readings for one in some])


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, default=3, help="0 leaves out one office at a time")
    count, offices = parser.parse_args().folds, load_offices()
    scored = [office for office in offices if office.requests]
    folds = [scored[start :: count or len(scored)] for start in range(count or len(scored))]
    # Variants borrow words only within their own fold, so that no fold is seen through another.
    unscored = [office for office in offices if not office.requests]
    examples = [list(examples_of([*fold, *unscored], VARIANTS)) for fold in folds]
    taggers = []
    for own in examples:
        weights = learn([one for some in examples if some is not own for one in some], EPOCHS)
        taggers.append({name: value.astype(np.float32) for name, value in weights.items()})
    (FOLDER / "confidence.json").write_text(json.dumps(cross_validate(folds, taggers), indent=0) + "\n")
    np.savez_compressed(FOLDER / "tagger.npz", **learn([one for some in examples for one in some], EPOCHS))


if __name__ == "__main__":
    main()
