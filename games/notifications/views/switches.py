"""Switching a browser's pushes on, and mail off."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.notifications.channels import mail
from games.notifications.services import subscriptions
from games.play.refusals import Refused
from games.play.views.readers import Request, SignedIn


@require_POST
@login_required
def subscribe(request: SignedIn) -> HttpResponse:
    given = {key: request.POST.get(key, "") for key in ("endpoint", "p256dh", "auth")}
    try:
        subscriptions.subscribe(
            user=request.user,
            session=request.session.session_key,
            renewal="renewal" in request.POST,
            **given,
        )
    except Refused as refusal:
        return HttpResponse(
            str(refusal), status=refusal.status, content_type="text/plain; charset=utf-8"
        )
    return HttpResponse(status=204)


@csrf_exempt  # RFC 8058: the mail program posts with no cookies, and the token is the proof
def unsubscribe(request: Request, token: str) -> HttpResponse:
    user_id = mail.read_unsubscribe_token(token)
    if user_id is None:
        raise Http404
    if request.method == "POST":
        subscriptions.stop_mail(user_id)
    return render(request, "notifications/unsubscribe.html", {"done": request.method == "POST"})
