"""A quick look at one example alone, for the search that tries many edits of an attempt."""

from itertools import chain

from grader.checks.answers.findings import Mismatch
from grader.checks.answers.judging.comparing import Comparison
from grader.checks.answers.model import Case, Learned
from grader.checks.answers.text.language import sense_of, vocabulary
from grader.checks.answers.text.meaning import SURE, lean
from grader.checks.answers.text.numbers import with_plain_dashes, without_grouping
from grader.checks.answers.text.tokens import tokens_in
from grader.checks.answers.text.turns import Shown, turns_of


def screen(learned: Learned, example: int, shown: Shown) -> Mismatch | None:
    """What is surely wrong. Much that passes here fails when all the runs are judged together."""
    turns, script = (
        turns_of(shown.transcript, learned.room(stopped=shown.stopped)),
        learned.scripts[-1],
    )
    rows = {"".join(it.split()) for turn in turns for it in turn.printed.split("\n")}
    for row in learned.patterns[example]:
        if "".join(row.split()) not in rows:
            return Mismatch("pattern", (row,))
    for case in (it for it in script.cases if it.example == example):
        numbers = [it.number for it in chain(*case.values) if it.number is not None]
        printed = "\n".join(it.printed for it in turns[case.start : case.end])
        tokens = tokens_in(without_grouping(with_plain_dashes([printed], [numbers])[0], numbers))
        for role, wanted in zip(script.roles, case.values, strict=True):
            same, rest = Comparison(role, shown.tolerance).same, iter(tokens)
            in_order = role.order == "fixed" and not shown.any_order
            if not all(
                any(same(one, it) for it in (rest if in_order else tokens)) for one in wanted
            ):
                return Mismatch("missing", tuple(it.text for it in wanted))
        if case.verdicts and _says_otherwise(case, script.cases, printed):
            return Mismatch("inverted", tuple(sorted(case.verdicts)))
    return None


def _says_otherwise(case: Case, cases: tuple[Case, ...], printed: str) -> bool:
    rivals = {it.verdicts for it in cases if it.group == case.group} - {case.verdicts, frozenset()}
    known = vocabulary(case.verdicts.union(*rivals))
    said = [sense_of([it], known) for it in printed.split("\n")]
    for rival in rivals:
        meant = sense_of(case.verdicts - rival, known), sense_of(rival - case.verdicts, known)
        leans = {lean(it, *meant) for it in said}
        if -SURE in leans and SURE not in leans:
            return True
    return False
