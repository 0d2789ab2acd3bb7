"""A forgotten password. Nothing here tells a stranger whether an address has an account."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.account_forms import ResetForm
from accounts.limits import Limit, address_of
from accounts.refusals import Refusal

RESETS_FROM_ADDRESS = Limit("resets-address", 20, 3600)
RESETS_FOR_MAILBOX = Limit("resets-mailbox", 3, 3600)


@never_cache
def ask_for_link(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None)
    form.fields["email"].label = _("E-mail")
    if settings.EMAIL_CONFIGURED and form.is_valid():
        try:
            RESETS_FROM_ADDRESS.spend(address_of(request))
            RESETS_FOR_MAILBOX.spend(form.cleaned_data["email"].casefold())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            form.save(
                request=request,
                subject_template_name="accounts/reset_subject.txt",
                email_template_name="accounts/reset_email.txt",
                extra_email_context={"site_url": settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"},
            )
            messages.success(request, _("If an account has that address, a link is on its way. Look in spam too."))
            return redirect("sign_in")
    return render(request, "accounts/forgotten.html", {"form": form, "can_send": settings.EMAIL_CONFIGURED})


class ChoosePassword(PasswordResetConfirmView):
    form_class = ResetForm  # type: ignore[assignment]
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("sign_in")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        messages.success(self.request, _("Your password is changed. Sign in with it as %s.") % form.user.name)
        return response
