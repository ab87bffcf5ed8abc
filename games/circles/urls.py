from django.urls import URLPattern, URLResolver, include, path

from .views import children, circle, class_list, days, door, keeping, notes, signing_in

day_patterns = [
    path("", days.page, name="game_day"),
    path("screen/", days.page, {"is_screen": True}, name="day_screen"),
    path("act/", days.act, name="day_act"),
    path("results.csv", days.results_csv, name="day_csv"),
]
circle_patterns: list[URLPattern | URLResolver] = [
    path("", circle.page, name="circle"),
    path("standings.csv", circle.standings_csv, name="standings_csv"),
    path("play/", circle.play, name="circle_play"),
    path("bring/", circle.bring, name="circle_bring"),
    path("leave/", door.leave, name="leave_circle"),
    path("keep/", keeping.page, name="keep_circle"),
    path("keep/door/", keeping.door, name="circle_door"),
    path("keep/member/", keeping.member, name="circle_member"),
    path("keep/notes/", notes.page, name="circle_notes"),
    path("keep/end/", keeping.end, name="end_circle"),
    path("children/", class_list.add, name="add_children"),
    path("children/cards/", children.cards, name="cards"),
    path("children/sign-in/", children.sign_in, name="open_sign_in"),
    path("children/<int:member_id>/", children.child, name="child"),
    path("children/<int:member_id>/account.json", children.export, name="child_export"),
    path("days/new/", days.new, name="new_day"),
    path("days/<slug:day_id>/", include(day_patterns)),
]
urlpatterns = [
    path("circles/new/", door.new, name="new_circle"),
    path("games/<slug:game_id>/circle/", door.after_game, name="circle_after"),
    path("circles/next-child/", signing_in.next_child, name="next_child"),
    path("circles/my-seat/", signing_in.seat, name="my_seat"),
    path("circles/<slug:circle_id>/", include(circle_patterns)),
    path("join/<slug:code>/", door.by_code, name="join_by_code"),
    path("card/<slug:key>/", signing_in.card, name="card"),
    path("who/<slug:code>/", signing_in.faces, name="child_faces"),
    path("who/<slug:code>/<int:member_id>/", signing_in.pictures, name="child_pictures"),
]
