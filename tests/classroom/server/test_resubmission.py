import secrets
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse, HttpResponseRedirect
from django.test import RequestFactory

from grader.classroom.server import resubmission
from grader.classroom.server.error_pages import RefusedError


@pytest.fixture
def post():
    token = secrets.token_hex()

    def post(view, **fields):
        request = RequestFactory().post("/form/", {"csrfmiddlewaretoken": token} | fields)
        request.session = SessionStore()
        return resubmission.once(view)(request)

    return post


class Adding:
    def __init__(self):
        self.added = []

    def __call__(self, request):
        self.added.append([it.read() for it in request.FILES.values()])
        return HttpResponseRedirect(f"/{len(self.added)}/")


def test_a_repeat_is_led_where_the_first_went_and_any_other_form_acts(post):
    view = Adding()
    forms = [{"a": 1}, {"a": 1}, {"a": 2}, {"a": 1, "csrfmiddlewaretoken": secrets.token_hex()}]
    assert [post(view, **it)["Location"] for it in forms] == ["/1/", "/1/", "/2/", "/3/"]


def test_another_file_of_the_same_name_is_another_form(post):
    view = Adding()
    for content in b"one", b"one", b"two":
        post(view, file=SimpleUploadedFile("list.csv", content))
    assert view.added == [[b"one"], [b"two"]]


def test_a_form_that_was_refused_or_failed_can_be_sent_again(post):
    assert post(lambda request: HttpResponse(status=400)).status_code == 400
    with pytest.raises(ZeroDivisionError):
        post(lambda request: 1 / 0)
    assert post(Adding())["Location"] == "/1/"


def test_a_second_click_waits_for_the_first_and_never_acts(post, monkeypatch):
    view, begun, may_end = Adding(), threading.Event(), threading.Event()

    def slow(request):
        begun.set()
        may_end.wait()
        return view(request)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(post, slow)
        begun.wait()
        with monkeypatch.context() as impatient, pytest.raises(RefusedError):
            impatient.setattr(resubmission, "WAIT_SECONDS", 0.05)
            post(view)
        second = threads.submit(post, view)
        may_end.set()
    assert first.result()["Location"] == second.result()["Location"] == "/1/"
