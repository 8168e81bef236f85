import pytest

from grader.classroom.accounts import pins
from grader.classroom.models import Pupil

DEVANAGARI = str.maketrans("0123456789", "०१२३४५६७८९")


def form(pupil, **changes):
    return {"code": pupil.school_class.code, "roll": "007", "pin": pins.pin_of(pupil)} | changes


def test_a_pupil_signs_in_and_out(visit, pupil):
    client = visit(pupil)
    assert pupil.name in client.get("/").text
    client.post("/sign-out/")
    assert pupil.name not in client.get("/").text


def test_a_card_may_be_typed_on_any_keyboard(visit, pupil):
    typed = form(
        pupil,
        code=f" {pupil.school_class.code.lower()}\u00a0",
        roll="७",
        pin=pins.pin_of(pupil).translate(DEVANAGARI),
    )
    assert visit().post("/sign-in/", typed).status_code == 302


@pytest.mark.parametrize("wrong", [{"pin": "x"}, {"pin": ""}, {"roll": "8"}, {"code": "\0"}])
def test_a_wrong_card_does_not_sign_in(visit, pupil, wrong):
    client = visit()
    assert client.post("/sign-in/", form(pupil, **wrong)).status_code == 400
    assert pupil.name not in client.get("/").text


def test_guessing_stops_the_guesser_and_not_the_pupil(visit, pupil):
    guesser = visit()
    answers = [guesser.post("/sign-in/", form(pupil, pin="x")).status_code for _ in range(6)]
    assert answers == [400] * 5 + [429]
    assert guesser.post("/sign-in/", form(pupil)).status_code == 429
    assert visit().post("/sign-in/", form(pupil)).status_code == 302


def test_clearing_cookies_does_not_give_endless_guesses(visit, pupil):
    answers = [visit().post("/sign-in/", form(pupil, pin="x")).status_code for _ in range(26)]
    assert answers[-1] == 429
    assert visit().post(pins.card_path(pupil)).status_code == 302
    assert visit(REMOTE_ADDR="127.0.0.2").post("/sign-in/", form(pupil)).status_code == 302


def test_a_new_pin_ends_the_session_and_the_old_card(visit, pupil):
    client, old_card = visit(pupil), pins.card_path(pupil)
    pins.reset(Pupil.objects.get(id=pupil.id))
    assert pupil.name not in client.get("/").text
    for answer in client.get(old_card), client.post(old_card):
        assert (answer.status_code, "Ask for your new card" in answer.text) == (404, True)
        assert pupil.name not in answer.text


@pytest.mark.parametrize("onward", ["//example.org/", "https://example.org/", "/\\example.org"])
def test_signing_in_never_leads_off_the_site(visit, pupil, onward):
    assert visit().post("/sign-in/", form(pupil, next=onward))["Location"] == "/"


def test_the_language_is_remembered(visit):
    client = visit()
    client.post("/language/", {"lang": "hi"})
    assert '<html lang="hi" data-lang="hi">' in client.get("/").text


def test_forms_from_other_sites_and_other_hosts_are_refused(visit, pupil):
    assert visit(enforce_csrf_checks=True).post("/sign-in/", form(pupil)).status_code == 403
    assert visit().get("/", headers={"host": "example.org"}).status_code == 400


def test_health_answers_once_a_solution_has_passed(visit):
    assert visit().get("/health/").json() == {"ok": True, "ungraded": 0}
