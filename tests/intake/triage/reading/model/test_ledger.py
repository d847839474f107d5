from concurrent.futures import ThreadPoolExecutor

import pytest

from directive.validation import InputError
from intake.triage.reading.model.ledger import FileLedger, MemoryLedger, ModelCall


def test_the_cap_holds_across_threads():
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(MemoryLedger().reserve, [30] * 100)) == 30


def test_a_later_run_finds_the_usable_replies(tmp_path):
    path = tmp_path / "replies.jsonl"
    first = FileLedger(path)
    first.record(ModelCall("a", "m", "“é”\u2028\n"))
    first.record(ModelCall("b", "m", error="failed"))
    later = FileLedger(path)
    assert (later.cached("a"), later.cached("b")) == ("“é”\u2028\n", None)
    assert path.stat().st_mode & 0o077 == 0


def test_a_line_cut_short_spoils_only_itself(tmp_path):
    path = tmp_path / "replies.jsonl"
    path.write_text('{"key": "a", "reply": "one"}\n{"key": "b", "rep')
    FileLedger(path).record(ModelCall("c", "m", "three"))
    assert [FileLedger(path).cached(key) for key in "abc"] == ["one", None, "three"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_can_still_grow(tmp_path, encoding):
    path = tmp_path / "replies.jsonl"
    path.write_text('{"key": "a", "reply": "one"}\r\n', encoding=encoding)
    FileLedger(path).record(ModelCall("b", "m", "two"))
    assert [FileLedger(path).cached(key) for key in "ab"] == ["one", "two"]


@pytest.mark.parametrize("content", ['{"id": "C-1"}', "Dear officer,"])
def test_some_other_file_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "cases.jsonl"
    path.write_text(content)
    with pytest.raises(InputError, match="line 1: this is not a cache"):
        FileLedger(path)
    assert path.read_text() == content


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"nowhere.*No such file"):
        FileLedger(tmp_path / "nowhere" / "replies.jsonl")
