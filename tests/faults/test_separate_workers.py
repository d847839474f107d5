"""A web process and worker processes, on PostgreSQL and Redis."""

import pytest
from celery import Celery

from tests.support.faults import assert_recovered, health, new_desk, paste_and_hold, start_demo
from tests.support.model_stub import item, reply, status
from tests.support.services import running_postgres, running_redis, wait_until
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with running_redis() as server:
        yield server


@pytest.fixture(scope="module")
def desk(tmp_path_factory, model, postgres, redis):
    services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "FOIA_MODEL_TIMEOUT": "8"}
    desk = new_desk(tmp_path_factory.mktemp("separate"), model, **services)
    start_demo(desk)
    desk.start("worker", "--processes", 2)
    yield desk
    desk.close()


@pytest.fixture
def officer(desk):
    visitor = Visitor(desk.url, "officer")
    wait_until(lambda: health(visitor) == (200, set()), "a worker")
    return visitor


def test_the_doctor_finds_a_whole_installation_well(desk, officer, model):
    model.script(reply(item(record_types={"memos": "memo"}, period="2024")), status(400))
    report = desk.run("doctor").stdout
    assert "PostgreSQL answers" in report
    assert "Redis answers" in report


def test_a_task_is_delivered_again_during_and_after_its_reading(desk, officer, model, redis):
    page = paste_and_hold(officer, model)
    with Celery(broker=redis.url, set_as_current=False) as sender:
        number = int(page.path.strip("/").rpartition("-")[2])
        for _ in range(2):
            sender.send_task("foia.read_case", [number])
            assert_recovered(desk, page, officer.paste())


def test_the_workers_are_killed_in_the_middle_of_a_reading(desk, officer, model):
    held = paste_and_hold(officer, model)
    desk.kill(desk.processes[-1])
    meanwhile = officer.paste()
    desk.start("worker", "--processes", 2)
    assert_recovered(desk, held, meanwhile)


def test_redis_is_restarted(desk, officer, model, redis):
    held = paste_and_hold(officer, model)
    redis.stop()
    meanwhile = officer.paste()
    assert health(officer) == (503, {"broker", "worker"})
    redis.start()
    assert_recovered(desk, held, meanwhile, officer.paste())


def test_postgres_crashes_and_comes_back(desk, officer, model, postgres):
    held = paste_and_hold(officer, model)
    postgres.stop()
    assert health(officer) == (503, {"database"})
    postgres.start()
    assert_recovered(desk, held, officer.paste())
