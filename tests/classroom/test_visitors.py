import gc
import weakref

from django.test import RequestFactory

from grader.classroom.accounts.visitors import visitor_of


def test_a_request_is_freed_without_waiting_for_a_collection():
    request = RequestFactory().get("/")
    assert visitor_of(request).pupil is None
    remains = weakref.ref(request)
    gc.disable()
    try:
        del request
        assert remains() is None
    finally:
        gc.enable()
