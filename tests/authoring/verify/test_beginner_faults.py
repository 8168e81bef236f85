import pytest

import grader
from grader.authoring.verify.verification import verify

TOTAL = (
    "def total(marks):\n    found = 0\n    for it in marks:\n        found += it\n    return found"
)
POP = "def pop(stack):\n    return stack.pop()"
LOG = "with open('log.txt', 'a') as log:\n    log.write(input())\nprint('Saved')"
GAP = "a = int(input())\nb = int(input())\nprint('Larger', max(a, b))\nprint('Smaller', min(a, b))"
MORE = "while (line := input('More? ')) != 'stop':\n    print(len(line))"


@pytest.mark.parametrize(
    ("solution", "check", "fault"),
    [
        (TOTAL, 'value = "total([4])"', "only the first item"),
        (TOTAL, 'value = "total([0, 4])"', "overwrites a total"),
        (POP, 'value = "pop([4, 7])"', "does not take the item away"),
        (LOG, 'input = "a"', "writes nothing to the file"),
        (GAP, "input = [4, 4]", "each other's label"),
        (MORE, 'input = ["ab", "stop"]', "runs only once"),
    ],
)
def test_a_beginners_fault_that_passes_makes_the_exercise_unfit(
    write_exercise, solution, check, fault
):
    def slipping(toml):
        findings = verify(grader.load(write_exercise(toml, solution))).findings
        return [it for it in findings if it.kind == "wrong-answer-passes"]

    found = slipping(f"[[check]]\n{check}\n")
    assert [it.severity for it in found if fault in it.text["en"]] == ["fault"]
    mending = "".join(dict.fromkeys(it.check for it in found))
    assert slipping(f"[[check]]\n{check}\n{mending}") == []


def test_an_undecided_mutant_is_not_counted_as_caught(drafted):
    program = """
        marks = int(input("Marks: "))
        grade = "A" if marks > 80 else "B" if marks > 60 else "C"
        print("Marks left:", 100 - marks)
        print("Grade:", grade)
        """
    verification = verify(drafted(program))
    mutations, kinds = verification.mutations, [it.kind for it in verification.findings]
    assert mutations.undecided == kinds.count("mutation-undecided") > 0
    assert mutations.caught <= mutations.tried - mutations.undecided
