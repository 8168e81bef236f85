# mypy: disable-error-code="var-annotated"
"""Everything that the classroom remembers. An exercise is named by its id, shipped or not."""

import re
import secrets
import unicodedata
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from django.db import models
from django.db.models import CASCADE, PROTECT, SET_NULL, Q, UniqueConstraint
from django.utils import timezone

from grader.report import Hint, Report

#: No 0, O, 1, I or L, which look alike on a blackboard.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_class_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def new_pin_seed() -> str:
    return secrets.token_hex(16)


def as_typed(text: str) -> str:
    """One spelling for a code, roll number or PIN, whatever keyboard it came from."""
    letters = (it for it in unicodedata.normalize("NFKC", text) if it.isprintable())
    return "".join(str(unicodedata.decimal(it, it)) for it in letters if it != " ").upper()


def roll_key(roll: str) -> str:
    """What two spellings of one roll number share: `007`, `7` and `७`."""
    return re.sub(r"^0+(?=\d)", "", as_typed(roll))


class Row(models.Model):
    id: int

    class Meta:
        abstract = True


class Teacher(Row):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=200)
    #: From `django.contrib.auth.hashers.make_password`. Changing it ends every session.
    password = models.CharField(max_length=200)
    is_admin = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)


class SchoolClass(Row):
    teacher = models.ForeignKey(Teacher, PROTECT, related_name="classes")
    name = models.CharField(max_length=200)
    code = models.CharField(max_length=12, unique=True, default=new_class_code)
    time_zone = models.CharField(max_length=64, default="Asia/Kolkata")
    created_at = models.DateTimeField(default=timezone.now)


class Pupil(Row):
    """Whoever does exercises: one of a class, a teacher trying them, or a guest on this PC."""

    school_class = models.ForeignKey(SchoolClass, CASCADE, null=True, related_name="pupils")
    school_class_id: int | None
    teacher = models.OneToOneField(Teacher, CASCADE, null=True, related_name="as_pupil")
    teacher_id: int | None
    #: The browser that a guest's work belongs to.
    browser = models.CharField(max_length=32, null=True, unique=True)
    name = models.CharField(max_length=200, default="")
    roll = models.CharField(max_length=40, default="")
    #: `roll_key(roll)`. `save` sets it, and `bulk_create` does not.
    roll_key = models.CharField(max_length=40, default="")
    #: The PIN is a keyed hash of this. A new seed is a new PIN, and ends every session.
    pin_seed = models.CharField(max_length=32, default=new_pin_seed)

    class Meta:
        constraints = (UniqueConstraint("school_class", "roll_key", name="one_pupil_a_roll"),)

    def save(self, **options: Any) -> None:
        self.roll_key = roll_key(self.roll)
        super().save(**options)


class WrongGuess(Row):
    """A wrong PIN or password, kept for a few minutes to slow guessing."""

    target = models.CharField(max_length=200, db_index=True)
    browser = models.CharField(max_length=32)
    address = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)


class ExerciseVersion(models.Model):
    """An exercise folder as it once was. A shipped one is kept from its first attempt."""

    digest = models.CharField(max_length=32, primary_key=True)
    exercise = models.CharField(max_length=100, db_index=True)
    #: MessagePack of each file's path and bytes.
    folder = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)


class OwnExercise(Row):
    """A teacher's exercise. A pupil sees it once it is assigned to their class."""

    exercise = models.CharField(max_length=100, unique=True)
    teacher = models.ForeignKey(Teacher, PROTECT, related_name="exercises")
    version = models.ForeignKey(ExerciseVersion, PROTECT, related_name="+")
    version_id: str


class AdaptedExercise(Row):
    """A shipped exercise with a teacher's named mistakes added, for that teacher's classes.

    It keeps the shipped id, so that pupils who are at work on it get the new hints at once.
    """

    exercise = models.CharField(max_length=100)
    teacher = models.ForeignKey(Teacher, CASCADE, related_name="+")
    version = models.ForeignKey(ExerciseVersion, PROTECT, related_name="+")
    version_id: str

    class Meta:
        constraints = (UniqueConstraint("teacher", "exercise", name="adapted_once"),)


class Assignment(Row):
    school_class = models.ForeignKey(SchoolClass, CASCADE, related_name="assignments")
    exercise = models.CharField(max_length=100)
    due_at = models.DateTimeField(null=True)
    #: Holds back hints and the solution.
    test_mode = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (UniqueConstraint("school_class", "exercise", name="assigned_once"),)

    def is_late(self, moment: datetime | None) -> bool:
        """Worked out, never stored, so that moving the due time moves the mark too."""
        return self.due_at is not None and moment is not None and moment > self.due_at

    def is_work_late(self, progress: "Progress | None") -> bool:
        """What "late" means to pupil and teacher alike: the attempt that counts came late."""
        return progress is not None and self.is_late(progress.best_at)


class Work(Row):
    """Something of one pupil's on one exercise."""

    pupil = models.ForeignKey(Pupil, CASCADE, db_index=False)
    pupil_id: int
    exercise = models.CharField(max_length=100)

    class Meta:
        abstract = True


class Draft(Work):
    source = models.TextField()
    #: Counts saves, so that a page which missed one cannot silently replace it.
    revision = models.IntegerField(default=0)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (UniqueConstraint("pupil", "exercise", name="one_draft"),)


class KeptDraft(Work):
    """A draft that was replaced as a whole: by starting again, restoring, or another device."""

    source = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=("pupil", "exercise"), name="kept_by_work"),)


class Shown(msgspec.Struct, frozen=True):
    """What a pupil was told of one attempt: the first verdict, and every hint since."""

    passed: bool
    score: float
    hints: tuple[Hint, ...] = ()
    undecided: bool = False


class Attempt(Work):
    """One press of Check. It is stored first, and graded afterwards."""

    #: Made by the browser, so that sending an attempt again does not count it twice.
    key = models.CharField(max_length=64)
    version = models.ForeignKey(ExerciseVersion, PROTECT, related_name="attempts")
    version_id: str
    source = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    graded_at = models.DateTimeField(null=True)
    passed = models.BooleanField(default=False)
    #: The teacher must read the pupil's words. Until then `score` counts for nothing.
    undecided = models.BooleanField(default=False)
    score = models.FloatField(default=0)
    #: The first hint's id.
    hint_id = models.TextField(default="")
    #: The report's `mistake`, or empty if it has none.
    mistake = models.TextField(default="")
    report_json = models.TextField(default="")
    #: The report has had the search for the line and the fix.
    located = models.BooleanField(default=False)
    #: How many times the pupil asked for another hint.
    hints_used = models.IntegerField(default=0)
    #: Written as a page is sent, and only ever added to. A regrade leaves it alone.
    shown_json = models.TextField(default="")

    class Meta:
        constraints = (UniqueConstraint("pupil", "key", name="counted_once"),)
        indexes = (
            models.Index(fields=("pupil", "exercise"), name="attempts_by_work"),
            models.Index(fields=("id",), condition=Q(graded_at=None), name="ungraded"),
        )

    @cached_property
    def report(self) -> Report | None:
        return msgspec.json.decode(self.report_json, type=Report) if self.report_json else None

    @property
    def shown(self) -> Shown | None:
        """None if the verdict never reached the pupil's page."""
        return msgspec.json.decode(self.shown_json, type=Shown) if self.shown_json else None


class Regrade(Row):
    """What a newer version makes of an attempt. It counts for nothing until it is accepted."""

    attempt = models.ForeignKey(Attempt, CASCADE, related_name="regrades", db_index=False)
    attempt_id: int
    version = models.ForeignKey(ExerciseVersion, CASCADE, related_name="+")
    score = models.FloatField()
    undecided = models.BooleanField(default=False)
    report_json = models.TextField()

    class Meta:
        constraints = (UniqueConstraint("attempt", "version", name="regraded_once"),)


class Progress(Work):
    """A pupil's standing on an exercise, summed up from the attempts by `progress.recount`."""

    started_at = models.DateTimeField(default=timezone.now)
    #: The last save of a draft, or attempt.
    active_at = models.DateTimeField(default=timezone.now)
    attempts = models.IntegerField(default=0)
    failures_in_a_row = models.IntegerField(default=0)
    hints_used = models.IntegerField(default=0)
    best_score = models.FloatField(default=0)
    #: When the best score was first reached. The work is late if this is.
    best_at = models.DateTimeField(null=True)
    passed = models.BooleanField(default=False)
    #: No attempt has passed, but an undecided one may yet. There is no mark meanwhile.
    undecided = models.BooleanField(default=False)
    last_attempt = models.ForeignKey(Attempt, SET_NULL, null=True, related_name="+")
    last_attempt_id: int | None
    #: The teacher's mark, out of the exercise's `marks`, in place of the best score.
    mark_override = models.FloatField(null=True)

    class Meta:
        constraints = (UniqueConstraint("pupil", "exercise", name="one_progress"),)


class Comment(Work):
    """What a teacher tells a pupil about an exercise."""

    teacher = models.ForeignKey(Teacher, SET_NULL, null=True, related_name="comments")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (models.Index(fields=("pupil", "exercise"), name="comments_by_work"),)


class ApiToken(Row):
    """Lets a script act for a teacher. Deleting the row revokes it."""

    teacher = models.ForeignKey(Teacher, CASCADE, related_name="tokens")
    name = models.CharField(max_length=200)
    #: The token's SHA-256. The token itself is shown once, and never stored. It is made as it
    #: is shown, so this is null until then.
    digest = models.CharField(max_length=64, unique=True, null=True)
    created_at = models.DateTimeField(default=timezone.now)


class SentForm(models.Model):
    """A form that has acted or is acting, so that sending it again does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    #: The page that it led to. Empty while it is acting.
    location = models.TextField(default="")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
