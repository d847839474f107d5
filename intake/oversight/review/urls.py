from django.urls import path

from intake.oversight.review import views

urlpatterns = [
    path("review/", views.reviews, name="reviews"),
    path("review/patterns/", views.review_patterns, name="review_patterns"),
    path("review/sample/", views.sample, name="review_sample"),
    path("review/<int:pk>/", views.review, name="review"),
    path("decisions/<int:pk>/comments/", views.reply, name="comment_on_decision"),
    path("decisions/<int:pk>/supersede/", views.supersede, name="supersede"),
]
