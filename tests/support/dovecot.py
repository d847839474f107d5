"""A real Dovecot on loopback, with its own configuration, certificate and mail."""

import grp
import imaplib
import os
import pwd
import shutil
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
import trustme

from tests.support.services import free_port, is_listening, wait_until

# Every user has this password. It is also the one access token that the server takes.
SECRET = "the-mailbox-secret"
CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
passdb {{
  driver = static
  args = password={secret} nodelay=y
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imaps {{
    port = {port}
  }}
  inet_listener imap {{
    port = {starttls_port}
  }}
}}
"""


class Dovecot:
    def __init__(self, folder):
        self.folder, self.port, self.users = folder, free_port(), count(1)
        self.starttls_port, self.authority = self.port + 1, folder / "authority.pem"


class Inbox:
    """One user's mail, as their mail program would reach it."""

    def __init__(self, server):
        self.server, self.user = server, f"records{next(server.users)}"
        context = ssl.create_default_context(cafile=server.authority)
        self.client = imaplib.IMAP4_SSL("127.0.0.1", server.port, ssl_context=context)
        self.client.login(self.user, SECRET)
        self.folder = "Requests"
        self.client.create(self.folder)

    @property
    def environment(self):
        return {
            "FOIA_IMAP_HOST": "127.0.0.1",
            "FOIA_IMAP_PORT": str(self.server.port),
            "FOIA_IMAP_USER": self.user,
            "FOIA_IMAP_PASSWORD": SECRET,
            "FOIA_IMAP_FOLDER": self.folder,
            "SSL_CERT_FILE": str(self.server.authority),
        }

    def deliver(self, *messages, at=None):
        for message in messages:
            assert self.client.append(self.folder, None, at, message)[0] == "OK"

    def status(self, item):
        return int(self.client.status(self.folder, f"({item})")[1][0].split()[-1].rstrip(b")"))

    def rebuild(self, *messages):
        """As when a mailbox is moved to another server: a new UIDVALIDITY, and new UIDs."""
        before = self.status("UIDVALIDITY")
        self.client.delete(self.folder)
        self.client.create(self.folder)
        self.deliver(*messages)
        assert self.status("UIDVALIDITY") != before


@contextmanager
def running_dovecot():
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("Dovecot is not installed")
    # It will not keep mail as root, and another user cannot enter pytest's folders.
    owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    with tempfile.TemporaryDirectory(prefix="foia-dovecot-") as name:
        server, authority = Dovecot(Path(name)), trustme.CA()
        authority.cert_pem.write_to_path(server.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(f"{name}/server.pem")
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name, "secret": SECRET}
        (server.folder / "dovecot.conf").write_text(CONFIGURATION.format(**vars(server), **names))
        os.chown(name, owner.pw_uid, owner.pw_gid)
        process = subprocess.Popen(
            [program, "-F", "-c", f"{name}/dovecot.conf"], user=owner.pw_uid, group=owner.pw_gid, cwd=name
        )
        try:
            wait_until(lambda: process.poll() is not None or is_listening(server.port), "Dovecot")
            assert process.poll() is None, "Dovecot stopped"
            yield server
        finally:
            process.terminate()
            process.wait()


@pytest.fixture(scope="module")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def inbox(dovecot, settings, monkeypatch):
    """An empty folder, which the desk is set to read."""
    inbox = Inbox(dovecot)
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.authority))
    settings.IMAP_HOST, settings.IMAP_PORT, settings.IMAP_FOLDER = "127.0.0.1", dovecot.port, inbox.folder
    settings.IMAP_USER, settings.IMAP_PASSWORD = inbox.user, SECRET
    yield inbox
    inbox.client.logout()
