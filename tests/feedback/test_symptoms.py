"""After changing a wording, run these with UPDATE_TRANSCRIPTS=1 and read the diff."""

import os
import re
import tomllib
from pathlib import Path
from textwrap import indent

import pytest

import grader
from grader.checks.core.failure import Failure
from grader.rules import rules_in
from translations import catalogue

HERE = Path(__file__).parent
TRANSCRIPT = HERE / "transcript.txt"
EXERCISES = tomllib.loads((HERE / "examples.toml").read_text("utf-8"))
EXAMPLES = {
    f"{name}/{n} {it['id']}": (name, it)
    for name, exercise in EXERCISES.items()
    for n, it in enumerate(exercise["attempt"], 1)
}


def hints_of(exercise, example):
    with pytest.MonkeyPatch.context() as patch:
        if example.get("stage") == "trace":
            patch.setattr("grader.feedback.repair.first_fix", lambda attempt: None)
        return grader.grade(exercise, example["source"], locate="stage" in example).hints


def plain_hints(failure=Failure):
    """The ids of hints that give the failing example and no more, of the kinds in use so far."""
    own = {f"wrong-{failure.name}"} if "name" in vars(failure) else set()
    return own.union(*map(plain_hints, failure.__subclasses__()))


@pytest.fixture(scope="module")
def hints(tmp_path_factory):
    loaded = {}
    for name, it in EXERCISES.items():
        folder = tmp_path_factory.mktemp(name)
        (folder / "files").mkdir()
        files = {
            "exercise.toml": f'title = "{name}"\n{it["checks"]}',
            "solution.py": it["solution"],
        }
        for file, text in (files | it.get("files", {})).items():
            (folder / file).write_text(text, "utf-8")
        loaded[name] = grader.load(folder)
    found = {title: hints_of(loaded[name], it) for title, (name, it) in EXAMPLES.items()}
    assert [title for title, hints in found.items() if not hints] == []
    return {title: hints[0] for title, hints in found.items()}


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_example_gets_its_hint_on_its_line(hints, title):
    example, hint = EXAMPLES[title][1], hints[title]
    is_error = example["id"] == "*" and hint.python and hint.id not in plain_hints()
    assert ("*" if is_error else hint.id, hint.line or 0) == (example["id"], example["line"])


def test_every_rule_and_every_failure_has_an_example():
    paths = [it.relative_to(catalogue.ROOT) for it in catalogue.ROOT.glob("grader/**/*.py")]
    paths = [it for it in paths if re.search("symptoms|causes/", it.as_posix())]
    paths = [it for it in paths if "sql" not in it.parts]  # Their examples are in tests/checks/sql.
    modules = [".".join(it.with_suffix("").parts) for it in paths]
    ids = {rule.id for module in modules for rule in rules_in(module)}
    # These two always have words of their own.
    with_a_database = {"wrong-by-teacher", "wrong-statement", "wrong-table"}
    plain = plain_hints() - with_a_database - {"wrong-given", "wrong-undecided"}
    assert len(ids) > 80
    assert (ids | plain) - {it["id"] for _, it in EXAMPLES.values()} == set()


def test_the_wording_is_that_of_the_transcript(hints):
    entries = [
        f"{title}\n{indent(it['source'], '  | ')}{hints[title].text.en}\n{hints[title].text.hi}\n"
        for title, (_, it) in EXAMPLES.items()
    ]
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        TRANSCRIPT.write_text("\n".join(entries), "utf-8")
    assert "\n".join(entries) == TRANSCRIPT.read_text("utf-8")


def test_the_transcripts_hold_every_message():
    golden = "".join(it.read_text("utf-8") for it in (TRANSCRIPT, HERE / "terminal.txt"))
    with (catalogue.HERE / "hi/hints.po").open("rb") as file:
        messages = [it for it in catalogue.pofile.read_po(file) if it.id]
    forms = [
        form
        for it in messages
        for text in (it.id, it.string)
        for form in ([text] if isinstance(text, str) else text)
    ]
    patterns = {
        form: ".{1,400}".join(
            re.escape(it.replace("{{", "{").replace("}}", "}"))
            for it in re.split(r"\{\w+\}", form)
            if it
        )
        for form in forms
    }
    assert [form for form, it in patterns.items() if not re.search(it, golden)] == []


def test_no_hint_quotes_a_line_of_the_solution(hints):
    for title, (name, it) in EXAMPLES.items():
        for line in map(str.strip, EXERCISES[name]["solution"].splitlines()):
            assert line in it["source"] or line not in hints[title].text.en, title


def test_attempts_with_the_same_results_each_get_their_own_line(write_exercise):
    toml = """
    check = [{value = "f(3)"}]
    mistake = [{name = "adds", replace = "n * 2", with = "n + 2", hint = "It adds."}]
    """
    exercise = grader.load(write_exercise(toml, "def f(n):\n    return n * 2"))
    for body in "return n + 2", "return n * 3":
        sources = [f"{above}def f(n):\n    {body}" for above in ("", "\n\n")]
        assert [grader.grade(exercise, it).hints[0].line for it in sources] == [2, 4]


def test_a_backwards_subtraction_is_not_taken_for_inputs_in_another_order(tmp_path):
    example = EXERCISES["change"]
    (tmp_path / "exercise.toml").write_text(f'title = "t"\n{example["checks"]}')
    (tmp_path / "solution.py").write_text(example["solution"])
    backwards = example["solution"].replace("paid - price", "price - paid")
    assert grader.grade(grader.load(tmp_path), backwards).hints[0].id != "inputs-in-another-order"
