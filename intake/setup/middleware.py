from django.utils.deprecation import MiddlewareMixin


class FirstRunMiddleware(MiddlewareMixin):
    """Leads a desk with no office to its set-up."""
