import time

from django.conf import settings

from grader.classroom.server.sessions import SessionStore


def signed(**contents):
    session = SessionStore()
    session.update(contents)
    session.save()
    return session.session_key


def test_a_cookie_that_has_been_accepted_still_runs_out(monkeypatch):
    cookie = signed(pupil=7)
    assert SessionStore(cookie).get("pupil") == 7
    later = time.time() + settings.SESSION_COOKIE_AGE + 2
    monkeypatch.setattr(time, "time", lambda: later)
    assert SessionStore(cookie).get("pupil") is None


def test_contents_under_another_cookies_signature_are_refused():
    real, other = signed(pupil=7), signed(pupil=8)
    assert SessionStore(real).get("pupil") == 7
    forged = f"{other.partition(':')[0]}:{real.partition(':')[2]}"
    assert SessionStore(forged).get("pupil") is None


def test_a_change_in_one_request_is_not_seen_by_the_next_with_the_old_cookie():
    cookie = signed(pupil=7)
    SessionStore(cookie)["teacher"] = 1
    assert dict(SessionStore(cookie).items()) == {"pupil": 7}
