"""Judge messages: they must part the inputs as the solution's do, and the same way round."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, combinations, product

from msgspec import Struct

from grader.checks.answers.findings import Doubt, Findings, Mismatch, Problem
from grader.checks.answers.language import Sense, literally, sense_of, vocabulary
from grader.checks.answers.lines import Line
from grader.checks.answers.matching import Output
from grader.checks.answers.meaning import SURE, lean, leans, read_pair
from grader.checks.answers.model import Case

#: Lines without words that may yet stand for a verdict.
_CODES = ("0", "1", "-1", "[]", "()", "{}")
#: With more wordings than this for one outcome, the commonest are compared.
_MAX_WORDINGS = 12
_Wording = frozenset[str]


class _Outcome(Struct, frozen=True, eq=False):
    """The cases in which the solution chose the same messages."""

    first: Case
    #: The attempt's wordings for them, and the cases that have each.
    wordings: dict[_Wording, list[int]]


class _Side(Struct, frozen=True, eq=False):
    """An outcome, as against another."""

    outcome: _Outcome
    #: The messages that the other lacks.
    own: list[str]
    sense: Sense
    #: Some of those have no answer among their values.
    has_verdict: bool
    #: It has answers that the other lacks.
    has_values: bool


def judge_messages(
    output: Output, failed: Collection[int], answers: set[tuple[int, str]]
) -> Findings:
    """`failed` cases are passed over. `answers` has each case's lines that hold an answer."""
    known = vocabulary({it for case in output.script.cases for it in case.messages.values()})
    reader = _Reader(output, known, answers)
    findings = Findings(dict(reader.repeated()))
    groups = reader.groups(failed)
    for group in groups:
        if len(groups) == len(group) == 1 and group[0].first.messages and not output.script.roles:
            findings |= reader.alone(group[0])
        for one, other in combinations(group, 2):
            findings |= reader.pair(reader.side(one, other), reader.side(other, one))
    return findings


class _Reader:
    def __init__(
        self, output: Output, known: frozenset[str], answers: set[tuple[int, str]]
    ) -> None:
        self.cases, self.known, self.answers = output.script.cases, known, answers
        #: The attempt's lines in each case, under their wording.
        self.lines = [{self.name(n, it): it for it in own} for n, own in enumerate(output.lines)]
        self.output = output
        self.routine = set(self.lines[0]).intersection(*self.lines)
        #: The 0 of "cannot be 0" is a word, if it is always there.
        self.zeros = {name for own in self.lines for name in own} - {
            name
            for own in self.lines
            for name, line in own.items()
            if all(it.token.number != 0 for it in line.slots)
        }

    def name(self, case: int, line: Line) -> str:
        is_code = line.text in _CODES and (case, line.text) not in self.answers
        return line.text if is_code else line.wording

    def sense(self, wording: Collection[str]) -> Sense:
        return sense_of([f"0 {it}" if it in self.zeros else it for it in wording], self.known)

    def repeated(self) -> Iterator[tuple[int, Mismatch]]:
        """A verdict that is printed in a loop."""
        for n, case in enumerate(self.cases):
            if not case.verdicts:
                continue
            texts = Counter(it.text for it in self.output.lines[n] if it.wording)
            for text in (it for it, count in texts.items() if count > 1):
                sense = self.sense([text])
                is_verdict = sense.outspoken or sense.words & self.sense(case.verdicts).words
                if is_verdict and (n, text) not in self.answers:
                    yield n, Mismatch("repeated", _templates(case, case.verdicts), line=text)

    def groups(self, failed: Collection[int]) -> list[list[_Outcome]]:
        groups: dict[str, dict[object, _Outcome]] = {}
        for n, case in enumerate(self.cases):
            name = frozenset(case.messages), tuple(map(bool, case.values))
            outcome = groups.setdefault(case.group, {}).setdefault(name, _Outcome(case, {}))
            if n not in failed:
                outcome.wordings.setdefault(frozenset(self.lines[n]) - {""}, []).append(n)
        return [list(it.values()) for it in groups.values()]

    def side(self, outcome: _Outcome, other: _Outcome) -> _Side:
        case, rival = outcome.first, other.first
        own = [it for it in case.messages if it not in rival.messages]
        has_values = any(a and not b for a, b in zip(case.values, rival.values, strict=True))
        return _Side(
            outcome,
            own,
            sense_of(_templates(case, own), self.known),
            not case.verdicts.isdisjoint(own),
            has_values,
        )

    def alone(self, outcome: _Outcome) -> Findings:
        """With no other outcome to tell it from, the words must be plainly the solution's."""
        case = outcome.first
        side = _Side(outcome, [*case.messages], self.sense(case.messages.values()), True, False)
        contrary = Sense(frozenset((word, not denied) for word, denied in side.sense.terms))
        findings = Findings()
        for wording in outcome.wordings:
            weight = lean(self.sense(wording), side.sense, contrary)
            if weight == -SURE or not wording:
                findings |= self.blame("inverted" if wording else "unsaid", side, wording, wording)
            elif weight < SURE and not wording >= case.messages.keys():
                findings |= self.doubt([side], [wording], [wording])
        return findings

    def pair(self, one: _Side, other: _Side) -> Findings:
        findings = Findings()
        contrast = one.sense.terms - other.sense.terms and other.sense.terms - one.sense.terms
        opposed = one.own and other.own and one.sense.negative != other.sense.negative
        lone = [it for it in (one, other) if it.has_verdict and not it.has_values]
        if len(lone) == 1 and not (other if lone[0] is one else one).has_verdict:
            one, other = (one, other) if lone[0] is one else (other, one)
            judge = self.lone
        elif contrast or opposed or (len(lone) == 2 and one.sense != other.sense):
            judge = self.contrasted
        else:
            return findings
        for wordings in product(_commonest(one), _commonest(other)):
            findings |= judge((one, other), wordings)
        return findings

    def lone(self, sides: Sequence[_Side], wordings: Sequence[_Wording]) -> Findings:
        """A message stands against values, or against silence. Nearly any words will do."""
        said = wordings[0] - wordings[1], wordings[1] - wordings[0]
        if not said[0]:
            if any(sides[0].outcome.first.values) and self.is_uniform(sides, wordings):
                return self.doubt(sides, wordings, wordings)  # It may be only a remark.
            return self.not_told_apart(sides, wordings)
        senses, meant = (self.sense(said[0]), self.sense(said[1])), (sides[0].sense, sides[1].sense)
        if read_pair(senses, meant) == "inverted" and senses[1].negative != meant[1].negative:
            return self.inverted(sides, wordings, said)
        if not sides[1].has_values and said[1] and read_pair(senses, meant) != "right":
            return self.doubt(sides, wordings, said)
        return Findings()

    def contrasted(self, sides: Sequence[_Side], wordings: Sequence[_Wording]) -> Findings:
        said = wordings[0] - wordings[1], wordings[1] - wordings[0]
        meant = sides[0].sense, sides[1].sense
        senses = self.sense(said[0]), self.sense(said[1])
        if not all(said):
            only_labels = not any(it.has_verdict for it in sides)
            complaints = all(it.negative for it in meant)
            readable = abs(lean(self.sense(wordings[0] & wordings[1]), *meant)) == SURE
            if (
                (only_labels or complaints or self.picks_an_input(sides))
                and not readable
                and self.is_uniform(sides, wordings)
            ):
                return self.doubt(sides, wordings, wordings)
            return self.not_told_apart(sides, wordings)
        if all(set(side.own) <= own for side, own in zip(sides, said, strict=True)):
            return Findings()
        spelled = [literally(" ".join(it)).terms for it in said]
        for n, weight in enumerate(leans(senses, meant)):
            if weight <= 0 and spelled[n] < spelled[1 - n] and not senses[1 - n].negative:
                return self.blame("unsaid", sides[n], wordings[n], said[n])  # As in "Grade:".
        reading = read_pair(senses, meant)
        if reading == "inverted":
            return self.inverted(sides, wordings, said)
        # That it is not "Grade B" does not make "Grade E" the same as "Grade F".
        codes = [
            {it for it in sense.words if len(it.rstrip("+-")) == 1} for sense in (*senses, *meant)
        ]
        other_code = any(
            ours and theirs and not ours & theirs for ours, theirs in (codes[::2], codes[1::2])
        )
        return (
            Findings()
            if reading == "right" and not other_code
            else self.doubt(sides, wordings, said)
        )

    def picks_an_input(self, sides: Sequence[_Side]) -> bool:
        """Whether values may tell what the solution's words do: `9 is larger` for "The first"."""
        cases = {n for it in sides for own in it.outcome.wordings.values() for n in own}
        typed = {n: {it.word for it in chain(*self.output.inputs[n])} for n in cases}
        return any(
            view not in self.output.incidental
            and all(
                len(view.cases[n]) == 1 and view.cases[n][0].token.word in typed[n] for n in cases
            )
            and not any((n, view.cases[n][0].line.text) in self.answers for n in cases)
            for view in self.output.views
        )

    def is_uniform(self, sides: Sequence[_Side], wordings: Sequence[_Wording]) -> bool:
        """Whether the attempt has one and the same wording throughout both outcomes."""
        return all(it.outcome.wordings.keys() == {wordings[0]} for it in sides)

    def not_told_apart(self, sides: Sequence[_Side], wordings: Sequence[_Wording]) -> Findings:
        """One wording has nothing that the other lacks. Which of them is at fault?"""
        if not wordings[0] <= wordings[1]:
            sides, wordings = sides[::-1], wordings[::-1]
        meant = sides[0].sense, sides[1].sense
        everywhere = [frozenset.intersection(*it.outcome.wordings) for it in sides]
        # Headings and farewells are in every wording.
        telling = wordings[0] - (everywhere[0] & everywhere[1])
        leans = {it: lean(self.sense([it]), *meant) for it in sorted(telling or wordings[0])}
        first = [it for it, weight in leans.items() if weight == SURE]
        second = [it for it, weight in leans.items() if weight == -SURE]
        if first and second:
            return self.blame("both", sides[0], wordings[0], second)
        if second:
            return self.blame("inverted", sides[0], wordings[0], second)
        if wordings[0] != wordings[1]:
            if first or telling:
                return self.blame("both", sides[1], wordings[1], first or telling)
            return self.blame("unsaid", sides[0], wordings[0], ())
        if first:
            return self.blame("inverted", sides[1], wordings[1], first)
        if not telling:
            silent = [self.blame("unsaid", it, wordings[0], ()) for it in sides if it.own]
            return silent[0] | silent[-1]
        # The wording belongs to the outcome that has it in the greater part of its cases.
        shares = [
            len(it.outcome.wordings[wordings[0]]) / sum(map(len, it.outcome.wordings.values()))
            for it in sides
        ]
        side = sides[(shares[1] < shares[0] and bool(sides[1].own)) or not sides[0].own]
        return self.blame("same", side, wordings[0], telling)

    def inverted(
        self, sides: Sequence[_Side], wordings: Sequence[_Wording], said: Sequence[_Wording]
    ) -> Findings:
        findings = Findings()
        for side, other, wording, own in zip(sides, sides[::-1], wordings, said, strict=True):
            if lean(self.sense(own), side.sense, other.sense) <= 0:
                findings |= self.blame("inverted" if own else "unsaid", side, wording, own)
        return findings

    def blame(
        self, problem: Problem, side: _Side, wording: _Wording, lines: Collection[str]
    ) -> Findings:
        mismatches = {}
        for n in side.outcome.wordings[wording]:
            shown = [line.text for name, line in self.lines[n].items() if name in lines]
            expected = tuple(it for name, it in self.cases[n].printed.items() if name in side.own)
            mismatches[n] = Mismatch(problem, expected, line=shown[-1] if shown else None)
        return Findings(mismatches)

    def doubt(
        self, sides: Sequence[_Side], wordings: Sequence[_Wording], said: Sequence[_Wording]
    ) -> Findings:
        pairs, cases = [], []
        for side, wording, own in zip(sides, wordings, said, strict=True):
            cases += side.outcome.wordings[wording]
            lines = self.lines[cases[-1]].items()
            own = own - self.routine or own
            ours = [it.template if it.wording else name for name, it in lines if name in own]
            pairs.append((" / ".join(ours), " / ".join(_templates(side.outcome.first, side.own))))
        return Findings({}, (Doubt(frozenset(pairs), frozenset(cases)),))


def _commonest(side: _Side) -> list[_Wording]:
    wordings = side.outcome.wordings
    return sorted(wordings, key=lambda it: -len(wordings[it]))[:_MAX_WORDINGS]


def _templates(case: Case, messages: Collection[str]) -> tuple[str, ...]:
    return tuple(template for it, template in case.messages.items() if it in messages)
