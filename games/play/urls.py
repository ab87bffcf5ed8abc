from django.urls import include, path

from games.play.views.shared import explaining_damage

from .views import home, joining, live_game, seat_links, talk, waiting

# The routes that every move uses come first: they are tried in order.
game_patterns = [
    path("", live_game.game, name="game"),
    path("move/", live_game.move, name="move"),
    path("seen/", live_game.seen, name="seen"),
    path("plan/", live_game.plan, name="plan"),
    path("ready/", live_game.ready, name="ready"),
    path("hands/", live_game.hands, name="hands"),
    path("orders/", live_game.orders, name="orders"),
    path("say/", talk.say, name="say"),
    path("note/", talk.form_for_a_note, name="note_form"),
    path("read/", talk.read_notes, name="read_notes"),
    path("poke/", live_game.poke, name="poke"),
    path("resign/", live_game.resign, name="resign"),
    path("claim/", live_game.claim, name="claim"),
    path("back/", live_game.come_back, name="come_back"),
    path("time/", live_game.give_time, name="give_time"),
    path("replace/", live_game.replace, name="replace"),
    path("hint/", live_game.hint, name="hint"),
    path("rematch/", waiting.rematch, name="rematch"),
    path("join/", joining.join, name="join"),
    path("here/", waiting.here, name="here"),
    path("leave/", waiting.leave, name="leave"),
    path("decline/", waiting.decline, name="decline"),
    path("invite/", waiting.invite, name="invite"),
    path("withdraw/", waiting.withdraw, name="withdraw"),
    path("bot/", waiting.add_bot, name="add_bot"),
    path("local/", waiting.add_here, name="add_here"),
    path("terms/", waiting.change_terms, name="terms"),
    path("remove/", waiting.remove, name="remove"),
    path("start/", waiting.start, name="start"),
    path("cancel/", waiting.cancel, name="cancel"),
    path("seat/", seat_links.manage, name="seat_link"),
    path("me/", seat_links.reclaim, name="reclaim_seat"),
]
urlpatterns = [
    path("games/quick/", joining.quick, name="quick"),
    path("games/new/", joining.new, name="new"),
    path("games/together/", joining.together, name="together"),
    path("games/next/", home.next_game, name="next"),
    path("games/<slug:game_id>/", include(explaining_damage(game_patterns))),
    path("", home.home, name="home"),
    path("join/", joining.enter_code, name="enter_code"),
    path("seat/<slug:key>/", seat_links.take, name="take_seat"),
    path("news/", home.read_news, name="read_news"),
    path("alone/", home.alone, name="alone"),
    path("lobby/", home.lobby, name="lobby"),
]
