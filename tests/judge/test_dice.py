import pytest

import grader

COIN = "import random\nprint('Heads' if random.randint(0, 1) == 0 else 'Tails')"
HAND = "import random\nprint(['rock', 'paper', 'scissors'][random.randrange(3)])"
DIE = "import random\nprint(random.randint(1, 6))"
CHECKS = "".join(
    f"[[check]]\nchance = [{it}]\noutput = true\n" for it in (0, 0.13, 0.43, 0.57, 0.87, 0.9999)
)


@pytest.mark.parametrize(
    ("solution", "shown", "passes"),
    [
        (COIN, "'Heads' if random.randint(0, 1) else 'Tails'", True),
        (COIN, "random.choice(['Tails', 'Heads'])", True),
        (COIN, "'Heads' if random.randint(0, 2) else 'Tails'", False),
        (HAND, "random.choice(['scissors', 'rock', 'paper'])", True),
        (HAND, "random.choice(['rock', 'paper'])", False),
        (DIE, "int(random.random() * 6) + 1", True),
        (DIE, "7 - random.choice(range(1, 7))", True),
        (DIE, "random.randrange(1, 6)", False),
        (DIE, "random.randint(0, 6)", False),
    ],
)
def test_dice_are_judged_by_what_they_can_produce(write_exercise, solution, shown, passes):
    exercise = grader.load(write_exercise(CHECKS, solution))
    assert grader.grade(exercise, f"import random\nprint({shown})").passed == passes
