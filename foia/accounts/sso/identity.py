"""What the provider says of a person, and how far the desk believes it."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from foia.accounts.models import Role
from foia.refusal import RefusedError

PROVIDER_ID = "sso"
LONGEST_NAME = 150


@dataclass(frozen=True)
class Identity:
    claims: Mapping[str, Any]

    @classmethod
    def from_tokens(cls, data: Mapping[str, Any]) -> "Identity":
        """Some providers give groups only in the ID token, and others only at the userinfo address."""
        id_token, userinfo = data.get("id_token") or {}, data.get("userinfo") or {}
        # OpenID Connect Core 1.0, 5.3.2: the two must be about the same person.
        if not id_token.get("sub") or userinfo.get("sub", id_token["sub"]) != id_token["sub"]:
            raise RefusedError(f"{settings.OIDC_NAME} did not say clearly who you are.")
        claims = {**userinfo, **id_token}
        if userinfo.get("email", claims.get("email")) != claims.get("email"):
            claims["email_verified"] = id_token.get("email_verified")
        return cls(claims)

    @property
    def key(self) -> str:
        """Only the issuer and the subject together name one person for good (Core 1.0, 5.7)."""
        return hashlib.sha256(ascii((self.claims["iss"], self.claims["sub"])).encode()).hexdigest()

    @property
    def email(self) -> str:
        """Lower-cased. Only an ASCII one is taken, as folding other letters can make two addresses equal."""
        address = self.text("email")
        try:
            validate_email(address)
        except ValidationError:
            return ""
        return address.lower() if address.isascii() else ""

    @property
    def verified_email(self) -> str:
        return self.email if str(self.claims.get("email_verified")).lower() == "true" else ""

    @property
    def username(self) -> str:
        """In ASCII, so that no new user can pass for another by a letter from another alphabet."""
        for offered in (self.text("preferred_username"), self.email):
            letters = unicodedata.normalize("NFKD", offered.replace(" ", "."))
            plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
            if re.fullmatch(r"[\w.@+-]+", plain, re.ASCII):
                return plain[:LONGEST_NAME]
        return f"user-{self.key[:8]}"

    @property
    def names(self) -> tuple[str, str]:
        first, _, last = self.text("name").partition(" ")
        return self.text("given_name") or first, self.text("family_name") or last

    @property
    def role(self) -> Role | None:
        """The highest that any of their groups gives."""
        claimed = self._claim(settings.OIDC_GROUPS_CLAIM)
        groups = set(map(str, claimed if isinstance(claimed, list) else filter(None, [claimed])))
        return next(
            (role for role in reversed(Role) if groups.intersection(settings.OIDC_GROUPS[role])), None
        )

    def text(self, name: str) -> str:
        value = self.claims.get(name)
        return (
            "".join(filter(str.isprintable, value)).strip()[:LONGEST_NAME] if isinstance(value, str) else ""
        )

    def _claim(self, path: str) -> Any:
        """By its name, or by a path such as realm_access.roles."""
        if path in self.claims:
            return self.claims[path]
        value: Any = self.claims
        for name in path.split("."):
            value = value.get(name) if isinstance(value, Mapping) else None
        return value


def roles_come_from_groups() -> bool:
    return any(settings.OIDC_GROUPS.values())
