"""Keep two things out of a record, wherever somebody typed them: who asked before, and what was withdrawn."""

import html
import re
from collections.abc import Collection

from django.utils.safestring import SafeString, mark_safe

from directive.engine.policy import Policy
from intake.casework.cases.models import Case
from intake.casework.letters.privacy import earlier_requesters
from intake.casework.searches.models import ReleasedFile


def _withdrawn_names(case: Case) -> set[str]:
    """Not the other files of a production that was recalled: they were not withdrawn."""
    own, sent = case.files.all(), ReleasedFile.objects.filter(release__case=case)
    return {
        name
        for files in (own, sent)
        for name in files.exclude(withdrawal=None).values_list("name", flat=True)
    }


class Mask:
    def __init__(self, case: Case, policy: Policy, standing_names: Collection[str]) -> None:
        own_words = "\n".join(term.label for term in policy.custodians)
        self._requesters = earlier_requesters(case, policy, own_words)
        # A name stays if it is also that of a file which stands, as when a wrong copy was replaced.
        withdrawn = _withdrawn_names(case).difference(standing_names)
        longer = {name for name in standing_names if any(gone in name for gone in withdrawn)}
        names = "|".join(map(re.escape, sorted(withdrawn | longer, key=len, reverse=True)))
        self._withdrawn, self._file_names = withdrawn, re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def text(self, words: str, *, is_about_a_file: bool = False) -> str:
        """A file's name with no ending may be any word, so it is masked only where a file is meant."""

        def instead_of(found: re.Match[str]) -> str:
            is_meant = found[0] in self._withdrawn and (is_about_a_file or "." in found[0])
            return "[a withdrawn file]" if is_meant else found[0]

        if self._withdrawn:
            words = self._file_names.sub(instead_of, words)
        return self._requesters.hidden_in(words)

    def page(self, markup: SafeString) -> SafeString:
        """Masks the text between tags. It is all escaped, so no angle bracket in it can pass for a tag."""
        return mark_safe(
            re.sub(r"(?<=>)[^<]+", lambda found: html.escape(self.text(html.unescape(found[0]))), markup)
        )
