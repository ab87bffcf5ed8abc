"""Sent as bytes to a real web process: a test client would tidy them up."""

import encodings
import pkgutil
import socket

import pytest

from tests.sites import site_on_servers
from tools.visitor import Visitor

FORM = b"Content-Type: application/x-www-form-urlencoded"
CSRF = b"Cookie: csrftoken=" + b"c" * 32 + b"\r\nX-CSRFToken: " + b"c" * 32
CODECS = [module.name.encode() for module in pkgutil.iter_modules(encodings.__path__)]


@pytest.fixture(scope="module")
def site(tmp_path_factory, real_servers):
    with site_on_servers(tmp_path_factory.mktemp("site"), real_servers) as site:
        site.start("web", "web", "--port", str(site.port))
        site.wait_until_up(site.url)
        yield site


def status(site, line, *headers, body=b""):
    if not any(b"chunked" in header for header in headers):
        headers += (b"Content-Length: %d" % len(body),)
    with socket.create_connection(("127.0.0.1", site.port), 60) as line_to_site:
        head = b"\r\n".join([line + b" HTTP/1.1", b"Host: localhost", *headers])
        line_to_site.sendall(head + b"\r\n\r\n" + body)
        return int(line_to_site.recv(100).split()[1])


def multipart(disposition, value, part_type=b"text/plain"):
    head = b"Content-Disposition: form-data; " + disposition + b"\r\nContent-Type: " + part_type
    return b"--b\r\n" + head + b"\r\n\r\n" + value + b"\r\n--b--\r\n"


def test_a_cookie_with_a_nul_counts_as_none(site):
    ours = Visitor(site.url).sign_up("cookies").session.cookies.keys()
    for cookie in (*ours, "zone", "messages", "django_language"):
        header = b'Cookie: %s="abcdefgh\\000ijklmnop"' % cookie.encode()
        assert status(site, b"GET /", header) == 200


def test_a_nul_anywhere_else_is_refused(site):
    login = b"POST /accounts/login/"
    assert status(site, b"GET /players/a%00/") == 400
    assert status(site, b"GET /?a=%00") == 400
    assert status(site, b"GET /", b"Referer: a\0b") == 400
    assert status(site, login, FORM, CSRF, body=b"login=a%00&password=b") == 400
    parts = b"Content-Type: multipart/form-data; boundary=b"
    assert status(site, login, parts, CSRF, body=multipart(b'name="login"', b"a\0")) == 400


def test_no_character_set_breaks_a_request(site):
    for codec in [*CODECS, b"nonsense", b'"a\\000"', b"\xff"]:
        parts = b"Content-Type: multipart/form-data; boundary=b"
        upload = multipart(
            b"name=file; filename*=%s''%%ff" % codec, b"\xff", b"a/b; charset=" + codec
        )
        odd_name = multipart(b'name="login"', b"\xff+2AA-\\ud800")
        found = [
            status(site, b"GET /lobby/?a=%ff", b"Content-Type: text/plain; charset=" + codec),
            status(site, b"GET /robots.txt", b"Content-Type: text/plain; a*=%s''%%ff" % codec),
            status(
                site, b"POST /accounts/login/", parts + b"; charset=" + codec, CSRF, body=odd_name
            ),
            status(site, b"POST /records/", parts, CSRF, body=upload),
        ]
        assert max(found) < 500, (codec, found)
    assert status(site, b"GET /?a=%ff", b"Content-Type: text/plain; charset=idna") == 400
    assert status(site, b"GET /robots.txt", b"Content-Type: a/b; charset*=utf-8''a%00") == 400


def test_bytes_that_are_not_ascii_break_nothing(site):
    for line in (
        b"GET /?a=\xff",
        b"GET /\xff",
        b"GET /%ff",
        b"GET /static/%00",
        b"GET /?%ff=%ed%a0%80",
    ):
        assert status(site, line) < 500, line
    for name in (b"Cookie", b"Accept-Language", b"Origin", b"Referer", b"HX-Current-URL", b"Range"):
        assert status(site, b"POST /accounts/login/", name + b": http://[\xff") < 500, name


def test_a_chunked_form_is_read(site):
    token = b"csrfmiddlewaretoken=" + b"c" * 32
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(token), token)
    cookie, chunked = CSRF.split(b"\r\n")[0], b"Transfer-Encoding: chunked"
    assert status(site, b"POST /accounts/login/", FORM, cookie, chunked, body=body) == 200
