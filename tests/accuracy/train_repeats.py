"""Train the weights of "Asked before" on labelled logs, and measure them on each office left out.

    python -m tests.accuracy.train_repeats ../shared/real/repeats [--write]

The folder has a CSV file for each office, and labels.jsonl. Only the weights are kept.
"""

import csv
import json
from argparse import ArgumentParser
from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np

from foia.cli.repeats import starter_policy
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats import ranking
from intake.triage.repeats.in_memory import MemoryIndex
from intake.triage.repeats.profile import profile_of

PENALTY = 0.3
MARKS = ("in the first five", "first", "claimed", "left alone", "same shares records")


@dataclass
class Query:
    office: str
    # The references of the earlier rows that share records with it, and of those that may.
    true: set
    unsure: set
    pairs: list


def load_queries(folder, embedder):
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]
    policy = starter_policy()
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            profiles = [
                profile_of(row["description"], date.fromisoformat(row["received"]), policy, row["reference"])
                for row in csv.DictReader(file)
            ]
        asked = {label["query"]: label for label in labels if label["office"] == path.stem}
        index = MemoryIndex(profiles, embedder)
        for place, profile in enumerate(profiles):
            label = asked.get(profile.reference)
            pairs = index.add(place, compare=bool(label))
            if label and (label["same"] or label["overlap"] or not label["unsure"]):
                yield Query(path.stem, {*label["same"], *label["overlap"]}, set(label["unsure"]), pairs)


def reference(pair):
    return pair.earlier.profile.reference


def train(queries):
    """Logistic regression by Newton's method. A request with many right answers does not outvote the rest."""
    rows, answers, counts = [], [], []
    for query in queries:
        for _, pair in query.pairs:
            if reference(pair) not in query.unsure:
                rows.append(pair.features() | {"bias": 1})
                answers.append(reference(pair) in query.true)
                counts.append(len(query.true) ** -0.5 if answers[-1] else 1)
    x, y, counts = np.array([list(row.values()) for row in rows], float), np.array(answers), np.array(counts)
    weights, penalty = np.zeros(x.shape[1]), np.array([PENALTY] * (x.shape[1] - 1) + [0])
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (counts * p * (1 - p))) @ x + np.diag(penalty)
        weights -= np.linalg.solve(curvature, x.T @ (counts * (p - y)) + penalty * weights)
    return dict(zip(rows[0], weights.round(2).tolist(), strict=True))


def marks(query, weights):
    listed = ranking.best((place, ranking.Likeness.of(pair, weights)) for place, pair in query.pairs)
    listed = [one for _, one in listed if reference(one.pair) not in query.unsure]
    right = [one for one in listed if reference(one.pair) in query.true]
    if same := [one for one in listed if one.relation == "same"]:
        yield "same shares records", same[0] in right
    if query.true:
        yield "in the first five", bool(right)
        yield "first", bool(right) and listed[0] is right[0]
        yield "claimed", any(one.is_claimed for one in right)
    else:
        yield "left alone", not any(one.is_claimed for one in listed)


def left_out(queries):
    """Each office's tally, by weights trained on the others."""
    for office in sorted({query.office for query in queries}):
        weights = train([query for query in queries if query.office != office])
        yield office, Counter(mark for one in queries if one.office == office for mark in marks(one, weights))


def in_words(tally):
    counted = ((mark, tally[mark, True], tally[mark, True] + tally[mark, False]) for mark in MARKS)
    return ", ".join(f"{mark} {right}/{of} ({right / max(of, 1):.0%})" for mark, right, of in counted)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that the desk uses")
    options = parser.parse_args()
    if not load_embedder():
        parser.error(why_no_embedder())
    trained = {}
    for name, embedder in (("with_meaning", load_embedder()), ("by_words", None)):
        queries = list(load_queries(options.folder, embedder))
        tallies = dict(left_out(queries))
        for office, tally in (*tallies.items(), ("all", sum(tallies.values(), Counter()))):
            print(f"{name}, {office}: {in_words(tally)}")
        trained[name] = train(queries)
    if options.write:
        Path(ranking.__file__).with_name("weights.json").write_text(json.dumps(trained, indent=2) + "\n")


if __name__ == "__main__":
    main()
