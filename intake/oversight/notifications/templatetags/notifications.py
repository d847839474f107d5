from django import template

from foia.accounts.models import User

register = template.Library()


@register.filter
def unseen_count(user: User) -> int:
    # Every page asks, and building the whole query costs more than running it.
    return user.notifications.unseen().count() if user.notifications.filter(is_seen=False).exists() else 0
