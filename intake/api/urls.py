from django.urls import URLPattern, include, path, re_path

from intake.api import views
from intake.api.guard import for_tokens
from intake.api.routes import api

routes, application, namespace = api.urls
for route in routes:
    assert isinstance(route, URLPattern)
    route.callback = for_tokens(route.callback)

urlpatterns = [
    path("api/docs", views.docs, name="api_docs"),
    path("api/openapi.json", for_tokens(views.schema, staff_too=True), name="api_schema"),
    path("api/", include((routes, application), namespace)),
    re_path(r"^api/(?P<rest>[\s\S]+)", for_tokens(views.no_route)),
]
