from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import views

urlpatterns = [
    path("accounts/signup/", views.sign_up, name="sign_up"),
    path("accounts/login/", views.sign_in, name="sign_in"),
    path("accounts/logout/", LogoutView.as_view(), name="sign_out"),
    path("accounts/guest/", views.guest, name="guest"),
]
