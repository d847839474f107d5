import os
import subprocess
import sys

import huggingface_hub
import pytest

from intake.triage.reading import meaning
from tests.support.harbour import read, scope


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    """A cache of this test's own, so that the model loaded for the other tests is kept."""
    monkeypatch.setattr(meaning, "_outcomes", {})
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


def test_an_unreachable_hub_is_left_alone_for_a_while_and_then_tried_again(monkeypatch):
    tries = []

    def unreachable(url, timeout):
        tries.append(url)
        raise OSError("no route to host")

    from_cache = huggingface_hub.try_to_load_from_cache
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    notices = [read("Send the Gannet Pier invoices for 2024.").notices for _ in range(3)]
    assert [meaning._REVISION in url for url in tries] == [True]
    assert all("no route to host" in notice for (notice,) in notices)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", from_cache)
    assert meaning.load_embedder() is None
    later = meaning.monotonic() + 301
    monkeypatch.setattr(meaning, "monotonic", lambda: later)
    assert meaning.load_embedder()


def test_telemetry_is_off_before_onnxruntime_is_imported():
    program = """
import os, sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
from intake.triage.reading.meaning import load_embedder
assert load_embedder()
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "1\n"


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
