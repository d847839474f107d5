"""The report, for a terminal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from intake.triage.evaluation.marks import MARKS


def as_text(report: Mapping[str, Any]) -> str:
    return "\n\n".join("\n".join(lines) for lines in _sections(report) if lines)


def _sections(report: Mapping[str, Any]) -> Iterator[list[str]]:
    cases, kinds = report["cases"], report["kinds"]
    yield _table(
        ("Mark", "cases", "share", ""),
        ((mark, count, _share(count, cases), MARKS[mark]) for mark, count in report["marks"].items()),
    )
    if len(kinds) > 1:
        counts = [(mark, *(kind["marks"][mark] for kind in kinds.values())) for mark in MARKS]
        yield _table(("By kind", *kinds), [("cases", *(kind["cases"] for kind in kinds.values())), *counts])
    yield _table(
        ("Field", "right", "of", "share"),
        ((name, n["right"], n["of"], _share(n["right"], n["of"])) for name, n in report["fields"].items()),
    )
    yield _table(
        ("Key \\ answer", *report["confusion"]),
        ((key, *answers.values()) for key, answers in report["confusion"].items()),
    )
    yield [
        f"Missed {miss['id']}: key {miss['key']}, answer {miss['answer']};"
        f" {', '.join(miss['marks'] + miss['wrong_fields'])}"
        for miss in report["misses"]
    ]
    yield [f"{count} of {cases}: {notice}" for notice, count in report["notices"].items()]
    model, latency = report["model"], report["latency_ms"]
    yield [
        f"Correct  {report['marks']['all_correct']} of {cases}",
        f"Latency  p50 {latency['p50']:,} ms, p95 {latency['p95']:,} ms",
        f"Avoided  {cases - model['needed']} of {cases} ({model['share_avoided']:.1%}) needed no model call",
        f"Calls    {model['calls']} made, {model['failed']} failed, {model['replayed']} replayed;"
        f" {model['readings_used']} readings used",
        f"Tokens   {model['prompt_tokens']:,} sent, {model['completion_tokens']:,} received",
        f"Cost     {model['cost']}",
    ]


def _share(count: int, total: int) -> str:
    return f"{count / total:.1%}" if total else "-"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Figures are set to the right. The first column, and one with no heading, hold words."""
    cells = [[str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = [">" if at and heading else "<" for at, heading in enumerate(headings)]
    return [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True)
        ).rstrip()
        for row in cells
    ]
