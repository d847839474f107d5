"""Real processes on a real Dovecot."""

from foia.locations import asset_dir
from tests.support.incoming_mail import message
from tests.support.services import wait_until

YEARS = range(2018, 2024)


def test_a_kill_in_mid_fetch_loses_and_repeats_nothing(installation, inbox):
    installation.environment |= inbox.environment | {"FOIA_EMBEDDING_MODEL": "off"}
    installation.run("init", "--office", asset_dir("fixtures") / "offices" / "cascadia")
    inbox.deliver(*(message(f"Please send the harbour's dredging invoices for {year}.") for year in YEARS))

    def taken():
        return installation.query("SELECT count(*) FROM mailbox_incomingmail")[0][0]

    fetching = installation.start("mail", "fetch")
    wait_until(taken, "the first message")
    installation.kill(fetching)
    assert taken() < len(YEARS)

    # The server's timer and the command then go at it together.
    installation.serve()
    installation.run("mail", "fetch")
    wait_until(lambda: taken() == len(YEARS), "the rest")
    assert installation.run("mail", "fetch").stdout == "Nothing new.\n"
    texts = installation.query("SELECT text FROM cases_case WHERE text LIKE '%dredging invoices%'")
    assert sorted(int(text.strip()[-5:-1]) for (text,) in texts) == list(YEARS)
    assert (inbox.status("MESSAGES"), inbox.status("UNSEEN")) == (len(YEARS), len(YEARS))
    installation.run("audit", "verify")
