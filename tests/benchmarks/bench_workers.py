"""Eight worker processes on Redis against one, with a stub model that takes a second to answer."""

from datetime import timedelta
from time import perf_counter

from foia.audit.actions import writing
from intake.casework.cases.models import Case, LanguageModelCall
from tests.benchmarks.harness import Figure
from tests.benchmarks.inside import open_office
from tests.support.cases import RECEIVED, unread_case
from tests.support.model_stub import ModelStub, delayed, item, reply
from tests.support.services import running_redis, wait_until

BY_WALL_CLOCK = True
TEXT = "Please send the Permitting Office's emails about permitting of the Riverside quarry during 2024."
ANSWER = reply(
    item(
        matters={"Riverside quarry": "riverside-quarry"},
        topics={"permitting": "permitting"},
        custodians={"Permitting Office": "Permitting Office"},
        record_types={"emails": "email"},
        period="during 2024",
    )
)


def measure(bench):
    each = bench.size(15, 2)
    one, eight = (readings_a_second(bench, processes, each) for processes in (1, 8))
    note = f"{one:.2f} -> {eight:.2f} requests a second, {each} for each process"
    yield Figure("the throughput of eight processes", eight / one, ("at least", 7), note)


def readings_a_second(bench, processes, each):
    with running_redis() as redis, ModelStub(delayed(ANSWER, 1)) as model:
        desk = bench.desk(REDIS_URL=redis.url, FOIA_READER="model", **model.environment)
        desk.call(open_office)
        worker = desk.installation.start("worker", "--processes", processes)
        # Each process first loads the embedding model and indexes the vocabulary.
        desk.call(seconds_to_read, 3 * processes)
        seconds = desk.call(seconds_to_read, each * processes)
        desk.installation.kill(worker)
        assert len(model.requests) == (3 + each) * processes, "each request is to be read exactly once"
    return each * processes / seconds


def seconds_to_read(count):
    """All at once. Their days of receipt differ, or the model's first answer would serve for all."""
    with writing():
        for _ in range(count):
            unread_case(TEXT, RECEIVED - timedelta(Case.objects.count()))
        started = perf_counter()
    wait_until(lambda: not Case.objects.filter(is_being_read=True).exists(), "the readings")
    seconds = perf_counter() - started
    assert not LanguageModelCall.objects.exclude(error="").exists()
    return seconds
