"""Tell the teacher why a program gives no draft, and what to do next."""

from grader.checks.core.quoting import listed
from grader.checks.core.showing import error_line
from grader.errors import ExerciseError
from grader.exercise.model import Exercise
from grader.running import plan_for, run
from grader.text import joined, say

_ENDLESS = ("StepLimit", "TimeLimit", "OutputLimit", "SleepLimit")


def stop_error(error: str, line: int | None) -> ExerciseError:
    if line is None:
        return ExerciseError(say("The program stops with {error}", error=error))
    return ExerciseError(
        say("On line {line}, the program stops with {error}", line=line, error=error)
    )


def unfinished_error(exercise: Exercise, lines: tuple[str, ...]) -> ExerciseError:
    """`exercise.solution` has its marks, so that a line is the one in the teacher's file."""
    own_input = say(
        "Mend the program, or give the answers that it needs: at the desk in the box for them, "
        "or with one `--input` for each line."
    )
    stop = run(exercise.solution, plan_for(exercise.solution, exercise, lines)).stop
    if stop is None or stop.type == "InputLimit":
        sentences = [say("No input was found on which this program finishes."), own_input]
    elif stop.type in _ENDLESS:
        sentences = [say("The program does not come to an end. Mend its loop, and try again.")]
    else:
        sentences = [stop_error(error_line(stop), stop.line).text]
        if stop.is_a("FileNotFoundError"):
            sentences.append(say("Put the data file beside the program, or add it at the desk."))
        elif lines:
            sentences += [say("The input was {lines}.", lines=listed(lines)), own_input]
        else:
            sentences.append(say("Mend the program, and try again."))
    return ExerciseError(joined(*sentences, between="\n"))
