"""Against a real Dovecot."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from foia.cli import main
from foia.ops import checkup
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.mailbox import chores, fetching, imap
from intake.casework.mailbox.actions import open_as_request
from intake.casework.mailbox.fetching import fetch
from intake.casework.mailbox.models import IncomingMail
from tests.support.dovecot import SECRET
from tests.support.incoming_mail import message
from tests.support.pages import words
from tests.support.token_server import token_server

pytestmark = pytest.mark.usefixtures("office", "in_one_process")


def request(year):
    return message(f"Please send the quarry's inspection reports for {year}.")


def test_the_command_takes_what_is_new_and_changes_nothing_on_the_server(inbox, capsys):
    three_days_ago = timezone.now().replace(microsecond=0) - timedelta(days=3)
    inbox.deliver(request(2021), message("Back on Monday.", Subject="Out of office"), at=three_days_ago)
    assert checkup.mailbox().endswith("2 new messages")
    assert main(["mail", "fetch"]) == main(["mail", "fetch"]) == 0
    printed = capsys.readouterr().out
    assert "request, on RQ-0001" in printed
    assert printed.endswith("Took in 2 messages, 1 of them for the tray.\nNothing new.\n")
    assert Case.objects.get().received_at == three_days_ago
    assert (inbox.status("MESSAGES"), inbox.status("UNSEEN")) == (2, 2)


def test_a_renumbered_folder_loses_and_repeats_nothing(inbox):
    old = [request(2021), message("Lunch?", Subject="Hello")]
    inbox.deliver(*old)
    assert len(list(fetch())) == 2
    inbox.rebuild(request(2022), *(b"X-Moved-By: imapsync\n" + one for one in reversed(old)))
    assert ["2022" in mail.text for mail in fetch()] == [True]
    assert (Case.objects.count(), IncomingMail.objects.count()) == (2, 3)


def test_years_of_old_mail_are_not_taken_unasked(inbox, settings, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_OLD_MESSAGES", 1)
    inbox.deliver(request(2019), request(2020), at=timezone.now() - timedelta(days=400))
    inbox.deliver(request(2021))
    with pytest.raises(RefusedError, match=r"holds 2 messages.*FOIA_IMAP_SINCE"):
        list(fetch())
    settings.IMAP_SINCE = timezone.localdate() - timedelta(days=7)
    assert ["2021" in mail.text for mail in fetch()] == [True]


def test_a_message_that_the_server_holds_back_is_asked_for_again(inbox, monkeypatch):
    inbox.deliver(request(2021), request(2022))
    download = imap.ServerFolder.download

    def all_but_the_first(folder, uid):
        if uid == 1:
            raise imap.NotGivenError
        return download(folder, uid)

    with monkeypatch.context() as patch:
        patch.setattr(imap.ServerFolder, "download", all_but_the_first)
        with pytest.raises(RefusedError, match="would not hand over 1 message"):
            list(fetch())
    assert Case.objects.count() == 1
    assert ["2021" in mail.text for mail in fetch()] == [True]


def test_a_message_too_large_to_take_waits_for_a_person(inbox, monkeypatch, officer):
    monkeypatch.setattr(imap, "MAX_FILE_BYTES", 5000)
    inbox.deliver(message("See the scan.", files=[("scan.bin", bytes(9000))], Subject="Quarry"))
    (mail,) = fetch()
    assert (mail.is_in_tray, mail.checksum, mail.sender_address) == (True, "", "odile@example.net")
    case = open_as_request(mail, mail.version, actor=officer)
    assert (case.subject, case.received_at, case.text) == ("Quarry", mail.arrived_at, "")


def test_starttls_and_a_token_do_as_well(inbox, settings):
    inbox.deliver(request(2021))
    settings.IMAP_SECURITY, settings.IMAP_PORT, settings.IMAP_PASSWORD = (
        "starttls",
        inbox.server.starttls_port,
        "",
    )
    with token_server(settings, *({"access_token": one, "expires_in": 3600} for one in ("stale", SECRET))):
        with pytest.raises(RefusedError, match=r"Authentication failed.*FOIA_MAIL_"):
            list(fetch())
        assert len(list(fetch())) == 1


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("IMAP_PASSWORD", "wrong", "Authentication failed. Check FOIA_IMAP_USER and FOIA_IMAP_PASSWORD"),
        ("IMAP_FOLDER", "Elsewhere", "Check FOIA_IMAP_FOLDER"),
        # The certificate is for 127.0.0.1.
        ("IMAP_HOST", "localhost", "certificate verify failed"),
    ],
)
def test_a_failing_fetch_is_shown_to_officers_and_the_doctor(
    inbox, settings, officer, signed_in, setting, value, advice
):
    setattr(settings, setting, value)
    chores.sweep()
    client = signed_in(officer)
    assert "The last fetch of mail failed" in words(client.get("/"))
    assert advice in words(client.get(reverse("mail_tray")))
    with pytest.raises(checkup.UnwellError, match=advice):
        checkup.mailbox()


def test_the_timer_waits_between_fetches(inbox, settings):
    settings.IMAP_SECONDS = 3600
    for year in (2021, 2022):
        inbox.deliver(request(year))
        chores.sweep()
    assert Case.objects.count() == 1
