"""`output`: all that is printed, line by line."""

from grader.checks.core.expected_output import ExpectedOutput, PrintedKind
from grader.checks.core.failure import Failure
from grader.checks.core.line_comparison import whole_difference
from grader.checks.core.lines import lines_of
from grader.checks.core.prompts import before_inputs
from grader.checks.core.spellings import Spelling
from grader.checks.core.trial import Expected, Judging, Trial
from grader.checks.core.wrong_output import WrongLines
from grader.text import Text, say


def _joined(value: object) -> object:
    return "\n".join(map(str, value)) if isinstance(value, list) else value


class Output(PrintedKind, frozen=True):
    output: str | bool = False

    rank = 20
    is_default = True
    spellings = {"output": Spelling(_joined, {"type": ["string", "boolean", "array"]})}

    @classmethod
    def descriptions(cls) -> dict[str, Text]:
        return {"output": say("The whole output. `true` takes the solution's.")}

    def spelled_lines(self) -> list[str]:
        return lines_of(self.output) if isinstance(self.output, str) else []

    def whole_lines(self, output: ExpectedOutput) -> list[str]:
        return self.spelled_lines() if isinstance(self.output, str) else output.lines

    def pieces(self, output: ExpectedOutput) -> list[str]:
        return [it for it in before_inputs(output.transcript) if not output.is_prompt(it, False)]

    def failure(self, trial: Trial, judging: Judging) -> Failure | None:
        wanted, check = self.whole_lines(trial.expected.output), trial.check
        found = whole_difference(wanted, trial.lines, check.tolerance, check.any_order)
        return None if found is None else WrongWholeOutput(trial, found, wanted)

    def generalised(self, expected: Expected) -> "Output":
        return Output(output=True)


class WrongWholeOutput(WrongLines, frozen=True, eq=False):
    name = "output"
    is_all = True


KIND = Output
