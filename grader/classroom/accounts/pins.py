"""A pupil's PIN and card. Both are keyed hashes of a seed, so the database alone holds neither."""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from grader.classroom.accounts import login_throttle
from grader.classroom.models import Pupil, new_pin_seed
from grader.classroom.server.database import writing

DIGITS = 6


def pin_of(pupil: Pupil) -> str:
    return f"{int(_keyed('pin', pupil), 16) % 10**DIGITS:0{DIGITS}}"


def card_token(pupil: Pupil) -> str:
    return _keyed("card", pupil)[:24]


def card_path(pupil: Pupil) -> str:
    """Where the QR code on a card leads. It cannot be guessed, so it is never throttled."""
    return reverse("card", args=(pupil.id, card_token(pupil)))


def reset(pupil: Pupil) -> None:
    pupil.pin_seed = new_pin_seed()
    with writing():
        pupil.save(update_fields=["pin_seed"])
        login_throttle.forgive(target(pupil.school_class_id, pupil.roll_key))


def target(class_id: int | None, roll_key: str) -> str:
    return f"pupil:{class_id}:{roll_key}"


def _keyed(purpose: str, pupil: Pupil) -> str:
    return salted_hmac(purpose, pupil.pin_seed, algorithm="sha256").hexdigest()
