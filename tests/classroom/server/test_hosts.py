import pytest

from grader.classroom.accounts import pins
from grader.classroom.server.network import origin_of

PAGE = "/exercises/nearest-neighbour/"


def sign_in(visit, pupil, host, origin):
    client = visit(enforce_csrf_checks=True, headers={"host": host})
    client.get("/sign-in/")
    form = {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    return client.post(pins.card_path(pupil), form, headers={"origin": origin})


@pytest.mark.parametrize(
    "host", ["192.168.7.9:8000", "10.0.0.2", "[fd00::2]:81", "LAB-PC:8000", "lab.local", "lab.lan."]
)
def test_any_address_of_the_school_network_works(lan, visit, pupil, host):
    assert sign_in(visit, pupil, host, f"http://{host}").status_code == 302


@pytest.mark.parametrize("host", ["one.example.org", "10.0.0.2.example.org", "local.example.org"])
def test_a_public_name_is_refused_and_the_terminal_says_so_once(visit, caplog, host):
    for _ in range(2):
        answer = visit().get("/", headers={"host": host})
        assert (answer.status_code, "--url" in answer.text) == (400, True)
    assert [host in it.message for it in caplog.records if it.levelname == "ERROR"] == [True]


def test_a_proxy_that_was_not_declared_is_named(visit, pupil, caplog):
    answer = sign_in(visit, pupil, "127.0.0.1:8000", "https://proxy.example.org")
    assert (answer.status_code, "--url" in answer.text) == (403, True)
    assert "https://proxy.example.org" in caplog.text


def test_a_forwarded_port_lets_pupils_in_but_no_guest(visit, pupil, monkeypatch):
    outside = {"host": "192.168.7.9:9000"}
    assert visit().get(PAGE, headers={"host": "localhost:9000"}).status_code == 200
    assert visit().get(PAGE, headers=outside)["Location"].startswith("/sign-in/")
    assert visit(pupil).get(PAGE, headers=outside).status_code == 200
    monkeypatch.setattr("grader.sandbox.walls.selection.trusted", lambda: True)
    assert visit().get("/", headers=outside).status_code == 400


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Grader.School.Example:443/", "https://grader.school.example"),
        ("http://lab:80", "http://lab"),
        ("https://lab:80", "https://lab:80"),
        ("http://[FD00::2]:8000", "http://[fd00::2]:8000"),
        ("https://विद्यालय.example", f"https://{'विद्यालय'.encode('idna').decode()}.example"),
        ("https://lab/?a", None),
        ("ftp://lab", None),
    ],
)
def test_an_address_is_written_as_browsers_send_it(typed, origin):
    assert origin_of(typed) == origin
