from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from .forms import NameTaken
from .models import User


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except NameTaken:
            return self.form_invalid(form)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if isinstance(request.user, User) and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return set_language(request)
