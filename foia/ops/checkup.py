"""Checks of each part of an installation. A check returns what it found, or raises what to do about it."""

import os
import smtplib
import tempfile
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from itertools import islice
from pathlib import Path

from django.conf import settings
from django.core.mail import get_connection
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from redis import RedisError

from directive import wording
from directive.folder import read_office
from directive.validation import InputError
from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.sso.adapter import issuer_that_answers
from foia.audit.models import Event
from foia.audit.verification import faults
from foia.locations import asset_dir
from foia.ops import heartbeat
from foia.refusal import RefusedError
from intake.casework.mailbox.fetching import new_uids
from intake.casework.mailbox.imap import opened_folder
from intake.triage.reading.meaning import why_no_embedder
from intake.triage.reading.model.ledger import MemoryLedger
from intake.triage.reading.model.reader import ModelFaultError, ModelReader
from intake.triage.reading.model.settings import read_settings
from intake.triage.reading.result import Reading
from priors.coverage import wrongly_indexed

Check = Callable[[], str]

SAMPLE_REQUEST = "Please send all memos from 2024."


class UnwellError(Exception):
    pass


def database() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT count(*) FROM sqlite_master" if connection.vendor == "sqlite" else "SELECT 1"
            )
    except Error as error:
        raise UnwellError(
            f"{_first_line(error)}. Check DATABASE_URL and that the server is running, or FOIA_DATA_DIR."
        ) from None
    return f"{connection.display_name} answers"


def migrations() -> str:
    if not is_migrated():
        raise UnwellError("The database is not set up for this version. Run `foia init`.")
    return "all applied"


def broker() -> str:
    if not settings.REDIS_URL:
        return "in memory, as REDIS_URL is not set"
    try:
        heartbeat.broker().ping()
    except (RedisError, ValueError) as error:
        raise UnwellError(f"{_first_line(error)}. Check REDIS_URL and that Redis is running.") from None
    return "Redis answers"


def worker() -> str:
    if not heartbeat.is_beating():
        command = "foia worker" if settings.REDIS_URL else "foia serve"
        raise UnwellError(f"None is running, so no request will be read. Start `{command}`.")
    return "running"


def model_server() -> str:
    try:
        model = read_settings(os.environ)
    except InputError as error:
        raise UnwellError(str(error)) from None
    if model is None:
        return "not used, as FOIA_MODEL is not set"
    # A sample office's words are sent, and none of this one's.
    policy, ledger = read_office(asset_dir("fixtures") / "offices" / "cascadia").policy, MemoryLedger()
    try:
        reader = ModelReader(replace(model, daily_cap=1), ledger)
        reading = reader.read(SAMPLE_REQUEST, date(2026, 1, 5), policy, Reading("offline"))
    except ModelFaultError as fault:
        (call,) = ledger.calls
        advice = "Check FOIA_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY and that the server is running."
        sentences = (f"It {fault}.", call.detail, advice if call.error else "Try a larger model.")
        raise UnwellError(" ".join(filter(None, sentences))) from None
    if reading.stated_keys("record_types") != {"memo"}:
        raise UnwellError("It misread a sample request. Try a larger model.")
    return f"{model.model} read a sample request"


def embedding_model() -> str:
    if os.environ.get("FOIA_EMBEDDING_MODEL", "").strip().lower() == "off":
        return "not used, as FOIA_EMBEDDING_MODEL is off"
    if fault := why_no_embedder():
        raise UnwellError(f"{fault} Download it elsewhere, and name its folder in FOIA_EMBEDDING_MODEL.")
    return "loaded"


def mail() -> str:
    if not settings.EMAIL_HOST:
        return "not used, as EMAIL_HOST is not set: letters can only be downloaded"
    try:
        with get_connection():
            is_exposed = (
                settings.EMAIL_HOST_PASSWORD or settings.EMAIL_BY_TOKEN
            ) and settings.EMAIL_SECURITY == "none"
            warning = ", but its password goes unencrypted. Set EMAIL_SECURITY to starttls or tls"
            return f"{settings.EMAIL_HOST} answers{warning if is_exposed else ''}"
    except (OSError, smtplib.SMTPException) as error:
        raise UnwellError(
            f"{_first_line(error)}. Check EMAIL_HOST, EMAIL_PORT, EMAIL_SECURITY and the mail password."
        ) from None


def mailbox() -> str:
    if not settings.IMAP_HOST:
        return "not used, as FOIA_IMAP_HOST is not set"
    try:
        with opened_folder() as folder:
            return (
                f"{settings.IMAP_HOST} answers, with {wording.counted(len(new_uids(folder)), 'new message')}"
            )
    except RefusedError as refusal:
        raise UnwellError(str(refusal)) from None


def single_sign_on() -> str:
    if not settings.OIDC_ISSUER:
        return "not used, as FOIA_OIDC_ISSUER is not set"
    try:
        issuer = issuer_that_answers()
    except (OSError, KeyError, TypeError) as error:
        raise UnwellError(
            f"No OpenID provider answers: {_first_line(error)}. Check FOIA_OIDC_ISSUER."
        ) from None
    admins = User.objects.filter(role=Role.ADMIN, is_active=True)
    if admins and not any(admin.has_usable_password() for admin in admins):
        raise UnwellError(
            "No admin has a password, so none could get in while the provider is down. "
            f"Run `foia changepassword {admins[0].username}`."
        )
    return f"{issuer} answers"


def file_storage() -> str:
    try:
        Path(settings.MEDIA_ROOT).mkdir(exist_ok=True)
        with tempfile.TemporaryFile(dir=settings.MEDIA_ROOT, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        raise UnwellError(
            f"{settings.MEDIA_ROOT} cannot be written: {error.strerror}. Check its space and permissions."
        ) from None
    return "can be written"


def stored_files() -> str:
    checksums = sorted(storage.checksums_in_use())
    if found := [f"{storage.path_of(one)} {fault}" for one in checksums if (fault := storage.fault_of(one))]:
        raise UnwellError(
            f"{wording.listed(found, most=3)}. Copy each back from the files/ folder of a backup."
        )
    return f"all {len(checksums):,} match their checksums"


def coverage_index() -> str:
    if wrong := [prior.reference for prior in wrongly_indexed()]:
        raise UnwellError(f"It is wrong for {wording.listed(wrong, most=5)}. Run `foia doctor --reindex`.")
    return "matches the priors"


def audit_trail() -> str:
    if found := list(islice(faults(), 3)):
        raise UnwellError(
            f"{' '.join(found)} `foia audit verify` lists all. Keep a copy as evidence; compare a backup."
        )
    return f"whole: {Event.objects.count():,} events"


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
