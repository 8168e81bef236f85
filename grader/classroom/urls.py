from django.urls import include, path

from grader.classroom.views import checking, course, entrance, exercise, faults, health, running

urlpatterns = [
    # The most frequent come first.
    path("exercises/<str:id>/draft/", exercise.draft, name="draft"),
    path("exercises/<str:id>/check/", checking.check, name="check"),
    path("exercises/<str:id>/run/", running.run, name="run"),
    path("", course.course, name="course"),
    path("practice/", course.practice, name="practice"),
    path("lessons/<str:id>/", course.lesson, name="lesson"),
    path("exercises/<str:id>/", exercise.exercise, name="exercise"),
    path("exercises/<str:id>/history/", exercise.history, name="history"),
    path("attempts/<int:number>/", checking.verdict, name="verdict"),
    path("attempts/<int:number>/line/", checking.line, name="line"),
    path("attempts/<int:number>/hint/", checking.hint, name="hint"),
    path("attempts/<int:number>/example/", running.example, name="example"),
    path("sign-in/", entrance.sign_in, name="sign-in"),
    path("sign-in/<int:pupil_id>/<slug:token>/", entrance.card, name="card"),
    path("sign-out/", entrance.sign_out, name="sign-out"),
    path("language/", entrance.language, name="language"),
    path("health/", health.health, name="health"),
    path("api/", include("grader.classroom.api.urls")),
    path("desk/", include("grader.classroom.desk.urls")),
]

handler400 = faults.bad_request
handler403 = faults.forbidden
handler404 = faults.not_found
handler500 = faults.broken
