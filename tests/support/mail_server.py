"""A real SMTP server on loopback."""

from contextlib import contextmanager
from email import message_from_bytes, policy
from types import SimpleNamespace

from aiosmtpd.controller import Controller

from tests.support.services import free_port


class Inbox:
    """`after_data(server)` runs once a message is kept, before the server answers."""

    def __init__(self):
        self.messages, self.recipients = [], []
        self.refusal = None
        self.after_data = lambda server: None

    async def receive(self, server, session, envelope):
        if self.refusal:
            return self.refusal
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients += envelope.rcpt_tos
        self.after_data(server)
        return "250 OK"

    @property
    def text(self):
        """Of the only message."""
        (message,) = self.messages
        return message.get_body().get_content().replace("\r\n", "\n")

    @property
    def attachments(self):
        return {part.get_filename(): part.get_content() for part in self.messages[-1].iter_attachments()}


@contextmanager
def mail_server(settings, **options):
    """`options` are aiosmtpd's, such as those for TLS and sign-in."""
    inbox = Inbox()
    # The server reads every attribute of its handler, properties too.
    handler = SimpleNamespace(handle_DATA=inbox.receive)
    server = Controller(
        handler, "127.0.0.1", free_port(), ready_timeout=60, server_hostname="localhost", **options
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    try:
        yield inbox
    finally:
        server.stop()
