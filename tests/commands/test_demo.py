import pytest
from django.core.management import CommandError, call_command

from accounts.guests import make_guest
from accounts.models import User
from games.play.models import Game

pytestmark = pytest.mark.django_db(transaction=True)


def demo(*options):
    call_command("demo", "--games", "1", "--players", "5", *options)


def test_a_demo_fills_an_empty_site_and_another_demo():
    demo()
    demo()
    assert Game.objects.count() == 2


def test_a_demo_fills_a_site_with_one_real_guest_only_if_told_to():
    make_guest()
    with pytest.raises(CommandError, match="--add-to-real-site"):
        demo()
    assert (User.objects.count(), Game.objects.count()) == (1, 0)
    demo("--add-to-real-site")
    assert (User.objects.count(), Game.objects.count()) == (6, 1)
