import pytest

from intake.triage.reading.meaning import load_embedder, why_no_embedder


@pytest.fixture
def embedder():
    return load_embedder() or pytest.skip(why_no_embedder())


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
