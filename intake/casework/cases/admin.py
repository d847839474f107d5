"""The admin's page for users, which knows nothing of cases, is registered again to mention them."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from foia.accounts.admin import UserAdmin
from foia.accounts.models import User
from foia.audit.audited_admin import Snapshot
from intake.casework.cases.models import OPEN, Case

admin.site.unregister(User)


@admin.register(User)
class AssigneeAdmin(UserAdmin):
    def record_change(self, request: Any, row: User, before: Snapshot | None, after: Snapshot | None) -> None:
        super().record_change(request, row, before, after)
        if not row.is_active and (count := Case.objects.filter(assignee=row, state__in=OPEN).count()):
            queue = f"{reverse('queue')}?{urlencode({'tab': 'open', 'assignee': row.username})}"
            text = '{} can no longer sign in, but still has <a href="{}">{} open case{}</a> to hand on.'
            messages.warning(request, format_html(text, row, queue, f"{count:,}", pluralize(count)))
