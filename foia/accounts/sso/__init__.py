"""Single sign-on with OpenID Connect, through django-allauth."""
