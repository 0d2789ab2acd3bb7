from django.contrib import admin
from django.urls import path

from games.replays import views

urlpatterns = [
    path("t/<slug:code>/replay", views.replay, name="replay"),
    path("records/", views.open_record, name="open_record"),
    path("admin/replay/<slug:code>", admin.site.admin_view(views.replay), name="admin_replay"),
]
