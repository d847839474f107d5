from django import template

from foia.accounts.models import User

register = template.Library()


@register.filter
def unseen_count(user: User) -> int:
    return user.notifications.unseen().count()
