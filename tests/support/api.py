from django.test import Client


class Program(Client):
    """A caller of the API: it bears a token, posts JSON and has no CSRF cookie."""

    def __init__(self, secret):
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def post(self, path, data="", content_type="application/json", **options):
        return super().post(path, data, content_type, **options)
