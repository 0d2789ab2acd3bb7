from django.urls import path

from lobby import host_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/lists", views.table_lists, name="table_lists"),
    path("play", views.play_now, name="play_now"),
    path("join", views.join, name="join"),
    path("join/<str:typed>", views.join),
    path("new", host_views.new_table, name="new_table"),
    path("new/check", host_views.check_form, name="check_form"),
    path("t/<slug:code>/settings", host_views.change_table, name="change_table"),
]
