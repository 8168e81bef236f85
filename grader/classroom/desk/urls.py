from django.urls import URLPattern, path

from grader.classroom.desk.access import View, guarded
from grader.classroom.desk.views import (
    assignments,
    board,
    classes,
    editor,
    exercises,
    pupil,
    regrade,
    roster,
    school,
    sign_in,
    wordings,
)
from grader.classroom.server.resubmission import once


def _desk(route: str, view: View, name: str, *, admin: bool = False) -> URLPattern:
    return path(route, guarded(view, admin=admin), name=f"desk-{name}")


urlpatterns = [
    path("first-start/<slug:token>/", once(sign_in.first_start), name="desk-first-start"),
    path("sign-in/", sign_in.sign_in, name="desk-sign-in"),
    _desk("", classes.home, "home"),
    _desk("account/", school.account, "account"),
    _desk("school/", school.school, "school", admin=True),
    _desk("school/backup/", school.backup, "backup", admin=True),
    _desk("classes/<int:school_class>/", board.board, "board"),
    _desk("classes/<int:school_class>/live/", board.live, "live"),
    _desk("classes/<int:school_class>/pupils/", roster.pupils, "pupils"),
    _desk("classes/<int:school_class>/cards/", roster.cards, "cards"),
    _desk("classes/<int:school_class>/assign/", assignments.assign, "assign"),
    _desk("classes/<int:school_class>/marks/", classes.marks, "marks"),
    _desk("classes/<int:school_class>/marks.<slug:kind>", classes.marks_file, "marks-file"),
    _desk("classes/<int:school_class>/wordings/", wordings.wordings, "wordings"),
    _desk("classes/<int:school_class>/settings/", classes.settings, "settings"),
    _desk("classes/<int:school_class>/export/", classes.export, "class-export"),
    _desk("classes/<int:school_class>/regrade/<str:id>/", regrade.regrade, "regrade"),
    _desk("classes/<int:school_class>/regrade/<str:id>/step/", regrade.step, "regrade-step"),
    _desk("pupils/<int:pupil>/", pupil.overview, "pupil"),
    _desk("pupils/<int:pupil>/pin/", roster.new_pin, "new-pin"),
    _desk("pupils/<int:pupil>/card.svg", roster.qr_code, "qr-code"),
    _desk("pupils/<int:pupil>/export/", pupil.export, "pupil-export"),
    _desk("pupils/<int:pupil>/work/<str:id>/", pupil.work, "work"),
    _desk("attempts/<int:attempt>/fix/", pupil.fix, "fix"),
    _desk("attempts/<int:attempt>/project/", board.project, "project"),
    _desk("attempts/<int:attempt>/name/", board.name_mistake, "name-mistake"),
    _desk("exercises/", exercises.exercises, "exercises"),
    _desk("exercises/new/", exercises.new, "new-exercise"),
    _desk("exercises/<str:id>/copy/", exercises.copy, "copy"),
    _desk("exercises/<str:id>/zip/", exercises.zipped, "zip"),
    _desk("exercises/<slug:own>/edit/", editor.editor, "editor"),
    _desk("exercises/<slug:own>/findings/", editor.findings, "findings"),
]
