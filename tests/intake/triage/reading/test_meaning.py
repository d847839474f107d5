import huggingface_hub
import pytest

from intake.triage.reading import meaning
from tests.support.harbour import read, scope


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    """A cache of this test's own, so that the model loaded for the other tests is kept."""
    monkeypatch.setattr(meaning, "_load", meaning.cache(meaning._load.__wrapped__))
    monkeypatch.delenv("FOIA_EMBEDDING_MODEL", raising=False)


def test_the_model_loads_from_a_folder(monkeypatch, tmp_path):
    weights, tokenizer = meaning._from_hub()
    (tmp_path / "model.onnx").symlink_to(weights)
    (tmp_path / "tokenizer.json").symlink_to(tokenizer)
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", str(tmp_path))
    embed = meaning.load_embedder().embed
    assert embed("attorney") @ embed("lawyer") > embed("attorney") @ embed("pier") + 0.3
    assert meaning.why_no_embedder() == ""


def test_a_folder_without_the_model_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", str(tmp_path))
    assert meaning.load_embedder() is None
    assert f"{tmp_path} must hold tokenizer.json" in meaning.why_no_embedder()


def test_an_unreachable_hub_is_tried_once(monkeypatch):
    tries = []

    def unreachable(url, timeout):
        tries.append(timeout)
        raise OSError("no route to host")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    notices = [read("Send the Gannet Pier invoices for 2024.").notices for _ in range(3)]
    assert tries == [5]
    assert all("no route to host" in notice for (notice,) in notices)


def test_without_the_model_the_reader_works_asks_more_and_says_why(monkeypatch):
    loose = "Please send the emails about sludgy seawater at Gannet Pier for 2024."
    with_model = read(loose)
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    assert (
        scope("Send your lawyers' emails on the cost of Gannet Pier, 2024.") == "pier money legal email 2024"
    )
    assert read(loose).confidence < 0.5 <= with_model.confidence
    assert "switched off" in read(loose).notices[0]
    assert not with_model.notices
