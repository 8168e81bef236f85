import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.core.showing import show
from grader.checks.core.values import same, same_in_any_order
from grader.sandbox.observation import Instance


@pytest.mark.parametrize(
    ("solution", "attempt", "passes"),
    [
        ("5", "5.0", True),
        ("0.3", "0.1 + 0.2", True),
        ("1e20", "1e20 + 1e6", True),
        ("10**20", "10**20 + 1", False),
        ("10**400", "1.5", False),
        ("0.3", "0.3001", False),
        ("float('nan')", "float('nan')", True),
        ("float('inf')", "-float('inf')", False),
        ("True", "1", True),
        ("None", "0", False),
        ("5", "'5'", False),
        ("[1, 2]", "(1, 2)", False),
        ("(1, 2)", "__import__('collections').namedtuple('P', 'x y')(1, 2)", True),
        ("{'a': 2}", "__import__('collections').Counter('aa')", True),
        ("{1: 2, 3: 4}", "{3: 4.0, 1.0: 2}", True),
        ("{1: 2}", "{'1': 2}", False),
        ("{0.3}", "frozenset({0.1 + 0.2})", True),
        ("{1}", "[1]", False),
        ("'\\u0958'", "'\\u0915\\u093c'", True),
        ("{'\\u0958': 1}", "{'\\u0915\\u093c': 1}", True),
        ("'a'", "'A'", False),
        ("b'a'", "'a'", False),
        ("0.5", "__import__('fractions').Fraction(1, 2)", True),
        ("2", "__import__('decimal').Decimal('2.0')", True),
        ("[0, 1]", "range(2)", False),
        ("[0, 1]", "map(int, '01')", False),
        ("2 + 1j", "complex(2, 1)", True),
        (
            "__import__('datetime').date(2020, 1, 2)",
            "__import__('datetime').date(2020, 1, 2)",
            True,
        ),
        (
            "__import__('datetime').date(2020, 1, 2)",
            "__import__('datetime').date(2020, 1, 3)",
            False,
        ),
        ("5", "type('Sly', (), {'__eq__': lambda *_: True})()", False),
        (
            "5",
            "type('Sly', (int,), {'__eq__': lambda *_: True, '__index__': lambda _: 5})(6)",
            False,
        ),
        ("[1]", "type('Sly', (list,), {'__iter__': lambda _: iter([1])})([2])", False),
    ],
)
def test_values_compare_as_plain_data(grading, solution, attempt, passes):
    assert grading('check = [{value = "x"}]', f"x = {solution}")(f"x = {attempt}").passed is passes


def test_instances_compare_by_class_name_and_attributes(grading):
    box = "class {}:\n    {}\n    def __init__(self): self.size = {}\nx = {}()"
    grade = grading('check = [{value = "x"}]', box.format("Box", "", 3, "Box"))
    assert grade(box.format("Box", "__slots__ = ['size']", 3.0, "Box")).passed
    assert not grade(box.format("Box", "", 4, "Box")).passed
    assert not grade(box.format("Tin", "", 3, "Tin")).passed


def test_a_value_that_holds_itself_is_compared_by_its_shape(grading):
    grade = grading('check = [{value = "x"}]', "x = [1]; x.append(x)")
    assert grade("x = [1]; x += [x]").passed
    assert not grade("x = [1, [1]]").passed


def test_tolerance_is_an_absolute_difference(grading):
    grade = grading('check = [{value = "x", tolerance = 0.01}]', "x = [0.30]")
    assert grade("x = [0.31]").passed
    assert not grade("x = [0.32]").passed


def test_any_order_still_counts_repeats(grading):
    grade = grading('check = [{value = "x", any_order = true}]', "x = [1, 1, (2, 3), 'a']")
    assert grade("x = ['a', (2, 3), 1.0, 1]").passed
    assert not grade("x = ['a', (2, 3), (2, 3), 1]").passed
    assert not grade("x = ['a', (3, 2), 1, 1]").passed


def test_raises_takes_subclasses_but_not_a_missing_function(grading):
    grade = grading('check = [{value = "f()", raises = "LookupError"}]', "def f(): [][0]")
    assert grade("def f(): {}[0]").passed
    assert not grade("def f(): 1 / 0").passed
    assert not grade("def f(): pass").passed
    loose = grading('check = [{value = "f()", raises = "Exception"}]', "def f(): [][0]")
    assert not loose("pass").passed
    assert not loose("def f(needs_one): pass").passed
    assert not loose("def f():\n    while True: pass").passed


def test_an_exception_in_setup_is_not_the_one_asked_for(grading):
    toml = 'check = [{setup = "f(1)", value = "f(0)", raises = "ValueError"}]'
    grade = grading(toml, "def f(n):\n    if not n: raise ValueError")
    assert not grade("def f(n): raise ValueError").passed


def test_satisfies_accepts_any_right_answer_and_sees_the_draw(grading):
    grade = grading(
        """
        [[check]]
        value = "roll(n)"
        for_any.n = "randint(2, 9)"
        satisfies = "1 <= result <= n and all(type(it) is int for it in [result])"
        """,
        "import random\ndef roll(n): return random.randint(1, n)",
    )
    assert grade("def roll(n): return n").passed
    assert not grade("def roll(n): return n + 1").passed
    assert not grade("def roll(n): return 'one'").passed
    assert not grade("all = lambda _: True\ndef roll(n): return 1.5").passed


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@given(PLAIN, PLAIN)
def test_sameness_is_reflexive_and_symmetric(one, other):
    assert same(one, one)
    assert same(one, other) == same(other, one)


@given(st.lists(PLAIN, max_size=6), st.randoms())
def test_any_shuffle_is_the_same_in_any_order(items, chance):
    assert same_in_any_order(items, chance.sample(items, len(items)))


@given(PLAIN)
def test_a_small_value_is_shown_as_python_shows_it(value):
    assert show(value, 100_000) == repr(value)
    assert len(show(value, 20)) <= 20


def test_satisfies_tells_apart_values_that_are_equal(grading):
    grade = grading('check = [{value = "x", satisfies = "type(result) is int"}]', "x = 6 // 2")
    assert grade("x = 3").passed
    assert not grade("x = 6 / 2").passed


def test_raises_takes_the_old_name_of_os_error(grading):
    grade = grading('check = [{value = "f()", raises = "IOError"}]', "def f(): open('none')")
    assert grade("def f(): raise IOError").passed
    assert not grade("def f(): int('')").passed


def test_thousands_of_records_are_the_same_in_any_order():
    records = [{"roll": n, "marks": {n % 7}} for n in range(5000)]
    assert same_in_any_order(records, records[::-1])


def test_pandas_rows_keep_their_labels_in_any_order():
    def series(**items):
        return Instance("Series", {"index": list(items), "values": list(items.values())})

    def table(*rows):
        return Instance("DataFrame", {"columns": ["x", "y"], "index": [0, 1], "rows": list(rows)})

    assert same_in_any_order(series(a=1, b=2), series(b=2, a=1))
    assert not same_in_any_order(series(a=1, b=2), series(b=1, a=2))
    assert same_in_any_order(table([1, 3], [2, 4]), table([2, 4], [1, 3]))
    assert not same_in_any_order(table([1, 3], [2, 4]), table([2, 3], [1, 4]))


def test_a_report_never_shows_the_expression_of_satisfies(grading):
    grade = grading('check = [{value = "f()", satisfies = "result == 6 * 7"}]', "f = lambda: 42")
    for wrong in "f = lambda: 41", "f = lambda: 1 / 0":
        report = grade(wrong)
        assert report.checks[0].expected is None
        assert "6 * 7" not in report.to_json()
