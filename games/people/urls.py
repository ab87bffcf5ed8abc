from django.urls import path

from .views import account, arrivals, people, sides

urlpatterns = [
    path("people/", people.people, name="people"),
    path("people/<name>/", people.looks, name="looks"),
    path("people/<name>/sign-in/", people.give_sign_in, name="give_sign_in"),
    path("people/<name>/forget/", people.forget, name="forget"),
    path("people/<name>/ask/", people.ask, name="ask_to_seat"),
    path("people/<name>/allow/", people.allow, name="allow_seating"),
    path("who/", sides.who, name="who"),
    path("grown-up/", sides.grown_up, name="grown_up"),
    path("bring-along/", arrivals.bring_along, name="bring_along"),
    path("accounts/guest/", arrivals.carry_on, name="carry_on"),
    path("accounts/lost/", arrivals.lost, name="lost"),
    path("accounts/device/", arrivals.other_device, name="other_device"),
    path("accounts/device/<slug:key>/", arrivals.open_link, name="device_link"),
    path("settings/", account.preferences, name="settings"),
    path("settings/vacation/", account.vacation, name="vacation"),
    path("settings/delete/", account.delete, name="delete_account"),
]
