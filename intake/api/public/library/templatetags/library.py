from typing import Any

from django import template

from directive.in_force import in_force
from intake.api.public.library import request_log, suggestions, visibility
from intake.api.public.library.models import Publication
from intake.casework.cases.models import Case
from intake.casework.searches.models import Channel, DisclosedFile
from priors.models import Production

register = template.Library()


@register.simple_tag
def library_state(production: Production) -> dict[str, Any]:
    publication = Publication.objects.filter(production=production).select_related("author").first()
    if not publication:
        has_files = production.files.filter(withdrawal=None).exists()
        return {"has_files": has_files, "bars": visibility.bars_to_publishing(production, in_force().policy)}
    copies = DisclosedFile.objects.filter(checksum__in=publication.files.values("checksum"))
    return {
        "publication": publication,
        "why_hidden": visibility.why_hidden([publication])[publication],
        "bars": visibility.bars_to_publishing(production, in_force().policy),
        "downloads": copies.filter(disclosure__channel=Channel.LIBRARY)
        .values("disclosure")
        .distinct()
        .count(),
    }


@register.simple_tag
def published_answers(case: Case) -> list[suggestions.Suggestion]:
    return suggestions.suggestions_for_case(case)


register.simple_tag(request_log.summary_of, name="log_summary_of")
