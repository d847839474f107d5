"""The server dies while a mail server holds a letter and has not yet answered."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from lxml import html

from tests.support.cases import QUARRY_TEXT, RECEIVED
from tests.support.faults import assert_recovered, new_desk, start_demo
from tests.support.letters import REQUESTER
from tests.support.mail_server import mail_server
from tests.support.pages import words
from tests.support.visitor import Visitor


def pressing_send(page):
    (form,) = html.fromstring(page.content).xpath("//form[.//button[@name='do']]")
    return dict(form.form_values()) | {"do": "send"}


def test_the_server_is_killed_while_a_letter_is_being_received(tmp_path, model, settings, request):
    received, killed = Event(), Event()
    with mail_server(settings) as inbox, ThreadPoolExecutor(1) as browser:
        inbox.after_data = lambda server: (received.set(), killed.wait(120))
        desk = new_desk(tmp_path, model, EMAIL_HOST="127.0.0.1", EMAIL_PORT=str(settings.EMAIL_PORT))
        request.addfinalizer(desk.close)
        start_demo(desk)
        officer = Visitor(desk.url, "officer")
        case = officer.post("/requests/new/", text=QUARRY_TEXT, received_on=RECEIVED, **REQUESTER)
        assert_recovered(desk, case)
        address = f"{case.path}letters/new/acknowledgment/"
        form = pressing_send(officer.get(address))
        click = browser.submit(officer.post, address, **form)
        assert received.wait(120)
        desk.kill(*desk.processes)
        killed.set()
        assert isinstance(click.exception(), OSError)

        desk.serve()
        assert "Not known whether it was sent" in words(officer.post(address, **form))
        reworded = form | {"letter-body": f"{form['letter-body']}\n\nThank you."}
        assert "Settle that one first" in words(officer.post(address, **reworded))
        assert "Sent by email" in words(officer.post(f"{case.path}letters/1/settle/", was_sent="yes"))
        assert desk.query("SELECT message_id FROM letters_letter") == [
            (one["Message-ID"],) for one in inbox.messages
        ]
        assert inbox.recipients == [REQUESTER["requester_email"]]
        assert_recovered(desk, case)
