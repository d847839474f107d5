import pytest

from foia import storage
from foia.audit import head
from foia.audit.models import Event
from foia.cli import main
from foia.ops import heartbeat
from priors.models import Coverage
from tests.support.cases import partial_case, unread_case
from tests.support.closing import closed
from tests.support.model_stub import ModelStub, item, reply, status, truncated
from tests.support.services import free_port


@pytest.fixture
def failures(capsys, monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    heartbeat.beat()

    def run(*options):
        code = main(["doctor", *options])
        failed = [line for line in capsys.readouterr().out.splitlines() if not line.startswith("ok")]
        assert code == bool(failed)
        return [" ".join(line.split()[1:]) for line in failed]

    return run


@pytest.fixture
def audited_office(office):
    newest = Event.objects.latest("number")
    head.replace(head.Head(newest.number, newest.hash))


pytestmark = pytest.mark.usefixtures("db", "audited_office")


def test_a_sound_desk_with_a_model_server_passes(failures, monkeypatch):
    with ModelStub(reply(item(record_types={"memos": "memo"}, period="2024"))) as stub:
        stub.install(monkeypatch, FOIA_MODEL_DAILY_CAP=0)
        assert failures() == []


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (status(404, message="No model `stub` for stub-key"), "The server said: 'No model `stub` for …'"),
        (status(429, type="insufficient_quota"), "has no credit left"),
        (truncated(), "Raise FOIA_MODEL_MAX_TOKENS"),
        (reply(), "misread a sample request"),
    ],
)
def test_a_model_that_cannot_read_a_sample_fails_with_the_cause(failures, monkeypatch, answer, words):
    with ModelStub(answer) as stub:
        stub.install(monkeypatch)
        (failure,) = failures()
    assert words in failure


def test_each_service_that_is_down_is_named_with_its_setting(failures, settings, monkeypatch, tmp_path):
    nobody = free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", nobody
    monkeypatch.setenv("FOIA_MODEL", "any")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{nobody}/v1")
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", str(tmp_path))
    (settings.DATA_DIR / "worker-heartbeat").unlink()
    advice = ["foia serve", "OPENAI_BASE_URL", "FOIA_EMBEDDING_MODEL", "EMAIL_HOST"]
    for failure, words in zip(failures(), advice, strict=True):
        assert words in failure


def test_a_damaged_file_is_found(failures, officer):
    closed(partial_case(), officer)
    (checksum,) = storage.checksums_in_use()
    storage.path_of(checksum).write_text("changed")
    (failure,) = failures()
    assert f"{checksum} fails its checksum" in failure


def test_a_damaged_index_is_found_and_mended(failures):
    Coverage.objects.filter(prior__reference="P-002").delete()
    assert failures() == ["coverage index It is wrong for P-002. Run `foia doctor --reindex`."]
    assert failures("--reindex") == []


def test_an_installation_that_was_never_set_up_is_told_so(installation):
    done = installation.run("doctor", check=False)
    assert done.returncode == 1
    assert "Run `foia init`" in done.stdout


def test_health_fails_once_a_request_waits_for_a_missing_worker(client):
    assert (client.get("/healthz").status_code, client.get("/healthz").json()["status"]) == (200, "degraded")
    unread_case()
    assert client.get("/healthz").status_code == 503
    heartbeat.beat()
    assert client.get("/healthz").json()["status"] == "ok"
