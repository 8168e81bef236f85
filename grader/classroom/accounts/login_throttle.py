"""Slow the guessing of PINs and passwords, while their owner can still sign in."""

from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from grader.classroom.accounts.visitors import visitor_of
from grader.classroom.models import WrongGuess
from grader.classroom.server.database import writing
from grader.errors import GraderError
from grader.text import say

MINUTES = 5
#: Wrong guesses at one target in that time. A guesser meets their own limit long before the last.
_FROM_A_BROWSER, _FROM_AN_ADDRESS, _IN_ALL = 5, 25, 100


class TooManyGuessesError(GraderError):
    pass


def guess(request: HttpRequest, target: str, is_right: Callable[[], bool]) -> bool:
    """Try a secret for `target`, or raise `TooManyGuessesError` without looking at it."""
    browser, address = visitor_of(request).browser, request.META.get("REMOTE_ADDR", "")
    since = timezone.now() - timedelta(minutes=MINUTES)
    with writing(alone=target):
        WrongGuess.objects.filter(made_at__lt=since).delete()
        wrong = list(WrongGuess.objects.filter(target=target))
        if (
            sum(it.browser == browser for it in wrong) >= _FROM_A_BROWSER
            or sum(it.address == address for it in wrong) >= _FROM_AN_ADDRESS
            or len(wrong) >= _IN_ALL
        ):
            raise TooManyGuessesError(
                say("Too many wrong tries. The next is allowed within {n} minutes.", n=MINUTES)
            )
        # Counted before it is tried, so that guesses sent together cannot pass the limit.
        counted = WrongGuess.objects.create(target=target, browser=browser, address=address)
    if not is_right():
        return False
    with writing():
        counted.delete()
    return True


def forgive(target: str) -> None:
    WrongGuess.objects.filter(target=target).delete()
