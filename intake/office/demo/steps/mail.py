"""Mail, as if it had been fetched from the office's mailbox."""

from email.message import EmailMessage
from email.utils import make_msgid

from django.utils import timezone

from intake.casework.mailbox.actions import take_in
from intake.casework.mailbox.imap import Download
from intake.office.demo.stage import Stage, step


@step()
def mail_arrives(stage: Stage, sender: str, subject: str, body: str) -> None:
    """`{case}` in the subject stands for the reference of the scene's case."""
    message = EmailMessage()
    message["From"], message["To"] = sender, "records@office.example"
    message["Subject"] = subject.format(case=stage.cases.get(stage.name))
    message["Message-ID"] = make_msgid(domain="example.org")
    message.set_content(body)
    data = message.as_bytes()
    take_in(Download(data, len(data), timezone.now()))
