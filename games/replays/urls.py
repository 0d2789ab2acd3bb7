from django.contrib import admin
from django.urls import path

from games.replays import feeds, views

urlpatterns = [
    path("t/<slug:code>/replay", views.replay, name="replay"),
    path("t/<slug:code>/replay/script", feeds.table_script, name="replay_script"),
    path("t/<slug:code>/replay/review", feeds.table_review, name="replay_review"),
    path("records/", views.open_record, name="open_record"),
    path("records/<slug:code>", views.upload, name="upload"),
    path("records/<slug:code>/script", feeds.upload_script, name="upload_script"),
    path("records/<slug:code>/review", feeds.upload_review, name="upload_review"),
    path("records/<slug:code>/board", feeds.upload_board, name="upload_board"),
    path("admin/replay/<slug:code>", admin.site.admin_view(views.admin_replay), name="admin_replay"),
]
