from playwright.sync_api import expect

from tests.support import documents
from tests.support.closing import confirmed, marina_case, record


def test_a_folder_goes_in_at_once_and_a_false_redaction_in_it_is_shown(
    visit, office, supervisor, tmp_path, settings
):
    case = record(confirmed(marina_case(), supervisor).searches.get(), supervisor).case
    files = {
        "2024/notes.txt": b"a",
        "2025/notes.txt": b"b",
        "2025/complaint.pdf": documents.false_redaction(),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    page = visit(supervisor, f"/requests/{case}/files/")
    expect(page.get_by_label("Files", exact=True)).to_have_js_property("multiple", True)
    page.get_by_label("Or a whole folder").set_input_files(tmp_path)
    page.get_by_label("Review", exact=True).select_option("whole")
    page.get_by_role("button", name="Add the files").click()
    picture = page.get_by_alt_text("Page 1 of complaint.pdf")
    expect(picture).to_have_js_property("naturalWidth", 1224)
    expect(page.locator("figcaption")).to_contain_text(documents.SECRET)
    assert {file.name for file in case.files.all()} == {
        "2024 - notes.txt",
        "2025 - notes.txt",
        "complaint.pdf",
    }
    page.get_by_label("I have examined complaint.pdf").check()
    page.get_by_label("Why it is safe").fill("The complainant is the requester.")
    page.get_by_role("button", name="Let them go out").click()
    page.get_by_role("button", name="Release now").click()
    expect(page.get_by_role("region", name="Released")).to_contain_text("complaint.pdf")


def test_too_large_an_upload_is_refused_before_it_is_sent(visit, office, officer, tmp_path):
    case = confirmed(marina_case(), officer)
    with (film := tmp_path / "film.mp4").open("wb") as sparse:
        sparse.truncate(11 << 30)
    page, posts = visit(officer, f"/requests/{case}/files/"), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_label("Files", exact=True).set_input_files(film)
    page.get_by_role("button", name="Add the files").click()
    expect(page.locator("[data-upload-status]")).to_have_text("That is 11 GB. Add up to 10 GB at a time.")
    assert posts == []
