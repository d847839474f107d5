from django.urls import path

from intake.api.public.library.views import public, staff

urlpatterns = [
    path("public/library/", public.library, name="public_library"),
    path("public/library/feed/", public.feed, name="public_library_feed"),
    path("public/library/<int:pk>/", public.publication, name="public_publication"),
    path("public/library/<int:pk>/files/<int:file_id>/", public.download, name="public_library_file"),
    path("public/library/<int:pk>/zip/", public.download_all, name="public_library_zip"),
    path("public/log/", public.public_log, name="public_log"),
    path("public/log/csv/", public.public_log_csv, name="public_log_csv"),
    path("publishing/", staff.published, name="published"),
    path("publishing/log/", staff.summaries, name="log_summaries"),
    path("priors/<int:pk>/publish/", staff.publish, name="publish"),
    path("priors/<int:pk>/take-down/", staff.take_down, name="take_down"),
    path("requests/<str:reference>/library/<int:publication_id>/", staff.answer, name="answer_from_library"),
    path("requests/<str:reference>/summary/", staff.summarise, name="summarise"),
]
