import click
import msgspec

from grader.cli.terminal import complain, helping, lang_option, show
from grader.errors import ExerciseError
from grader.exercise.loading import load
from grader.exercise.lookup import folders
from grader.exercise.model import Exercise
from grader.lessons.course import Course, course_of
from grader.sandbox.walls.selection import unavailable
from grader.text import say


@click.command("list", help=helping(say("List the exercises.")))
@click.option("--json", "as_json", is_flag=True, help=helping(say("Answer in JSON.")))
@lang_option
def command(as_json: bool) -> None:
    found = folders()
    course = course_of(found)
    exercises, faults = {}, list(course.faults)
    for name in course.ids:
        try:
            exercises[name] = load(found[name])
        except ExerciseError as error:
            faults.append(error.text)
    if as_json:
        click.echo(msgspec.json.encode([_row(*it, course) for it in exercises.items()]))
    else:
        obstacles = {name: unavailable(it.packages) for name, it in exercises.items()}
        show("list.txt", course=course, exercises=exercises, obstacles=obstacles)
    for fault in faults:
        complain(fault)


def _row(name: str, exercise: Exercise, course: Course) -> dict[str, object]:
    chapter = course.chapter_of(name)
    lesson = chapter and chapter.lesson
    return {
        "id": name,
        "title": exercise.title,
        "path": str(exercise.path),
        "chapter": lesson
        and {"number": lesson.chapter, "title": lesson.title, "level": lesson.level},
        "unavailable": unavailable(exercise.packages),
    }
