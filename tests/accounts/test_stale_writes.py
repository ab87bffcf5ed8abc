from allauth.account.adapter import get_adapter

from accounts.models import User
from games.notifications.services import subscriptions
from games.people.services import deletion
from tests.forms import fields_of
from tests.helpers import client_of, make_user


def test_a_password_change_does_not_bring_back_a_deleted_account(ada):
    stale = User.objects.get()
    deletion.delete_account(ada)
    get_adapter().set_password(stale, "another secret")
    left = User.objects.get()
    assert left.is_deleted and left.username != "ada" and not left.has_usable_password()


def test_a_stale_row_writes_only_its_own_changes(ada):
    one, other = User.objects.get(), User.objects.get()
    one.is_hidden, other.language = True, "ko"
    one.save()
    other.save()
    assert User.objects.values_list("is_hidden", "language").get() == (True, "ko")
    other.refresh_from_db()
    other.is_hidden = False
    other.save()
    assert not User.objects.get().is_hidden


def test_an_admins_rename_leaves_a_profile_hidden(ada, admin_client):
    page = f"/admin/accounts/user/{ada.pk}/change/"
    form = fields_of(admin_client.get(page), "username")
    User.objects.filter(pk=ada.pk).update(is_hidden=True)
    admin_client.post(page, form | {"username": "kinder"})
    assert User.objects.named("Kinder").get().is_hidden


def test_an_admin_cannot_make_twins_and_can_edit_an_old_name(ada, admin_client):
    page = f"/admin/accounts/user/{make_user('Pip').pk}/change/"
    form = fields_of(admin_client.get(page), "username")
    assert "already has that name" in admin_client.post(page, form | {"username": "ADA"}).text
    assert admin_client.post(page, form | {"is_hidden": "on"}).status_code == 302


def test_old_settings_in_another_tab_do_not_undo_an_unsubscribe(ada):
    client = client_of(ada)
    form = fields_of(client.get("/settings/"), "mail_nudges")
    subscriptions.stop_mail(ada.pk)
    client.post("/settings/", form | {"defence": "ask"})
    assert User.objects.values_list("mail_nudges", "defence").get() == (False, "ask")
