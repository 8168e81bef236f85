import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import ExerciseError
from grader.lessons.loading import lesson_in
from grader.lessons.markup import html, inline_html, plain
from grader.lessons.model import Prose
from grader.resources import shipped
from grader.text import Text

SHIPPED = shipped("exercises") / "nearest-neighbour"
EN, HI = ((SHIPPED / f"lesson.{it}.md").read_text("utf-8") for it in ("en", "hi"))
CODE = "```python\nprint(2)\n```\n"
QUIZ = "# T\n## Quiz\nWhy?\n- [ ] a\n- [x] b\n\nSo.\n"


def test_every_part_of_a_lesson_is_read_in_both_languages():
    lesson = lesson_in(SHIPPED)
    assert lesson.title == Text("Nearest neighbour from scratch", "Nearest neighbour ख़ुद बनाओ")
    assert (lesson.chapter, lesson.level.hi) == ("17", "कक्षा 11, Artificial Intelligence")
    (words,) = lesson.blocks("words")
    assert words.terms[2].code == "x ** 2"
    assert words.terms[2].meaning == Text("The square of `x`.", "`x` का वर्ग।")
    (example,) = lesson.code("example")
    assert "Complete rows: 4 of 6" in example.output
    assert "[178, 72] is a Batsman" in example.output
    assert EN.split("\n")[example.line - 1] == "```python"
    contrast, _ = lesson.blocks("mistake")
    assert (contrast.wrong.output[:10], contrast.right.output) == ("ValueError", "5.0")
    _, steps = lesson.blocks("task")
    (recap,) = lesson.blocks("recap")
    assert (steps.numbered, len(steps.points), recap.numbered) == (True, 3, False)
    _, quiz = lesson.blocks("quiz")
    assert quiz.choices[quiz.answer].hi == "ताकि वज़न की बड़ी संख्याएँ मिठास को दबा न दें"
    assert quiz.explanation.en.startswith("Two mangoes")
    assert lesson.practice == ("clean-and-scale",)


def test_the_lesson_in_the_manual_is_a_whole_lesson(write_lesson):
    manual = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
    lesson = lesson_in(write_lesson(*re.findall(r"````markdown\n(.*?)````", manual, re.DOTALL)))
    assert len({section.part for section in lesson.sections}) == 9


def test_a_folder_may_have_no_lesson(write_lesson):
    assert lesson_in(write_lesson()) is None


def test_a_lesson_in_hindi_alone_holds_its_own_code(write_lesson):
    text = f"# जोड़\nअध्याय: 4.9\nस्तर: कक्षा 6\nपढ़ो।\n## उदाहरण\n{CODE}```output\n2\n```"
    lesson = lesson_in(write_lesson(hi=text))
    assert (lesson.languages, lesson.chapter, lesson.level.en) == (("hi",), "4.9", "कक्षा 6")
    assert list(lesson.blocks("explanation")) == [Prose(Text("पढ़ो।", "पढ़ो।"))]
    assert [it.output for it in lesson.code("example")] == ["2"]


def test_code_stands_between_the_same_paragraphs_in_both_languages(write_lesson):
    lesson = lesson_in(write_lesson(f"# T\nOne\n{CODE}Two", "# T\nएक\n\nदो"))
    one, code, two = lesson.blocks()
    assert (one.text.hi, code.source, two.text.hi) == ("एक", "print(2)", "दो")


def test_prose_with_no_code_in_it_may_be_divided_differently(write_lesson):
    lesson = lesson_in(write_lesson("# T\nOne\n\nTwo", "# T\nएक और दो"))
    assert list(lesson.blocks()) == [Prose(Text("One\n\nTwo", "एक और दो"))]


def test_a_translation_made_from_a_copy_may_keep_the_code(write_lesson):
    en = f"# T\n{CODE}## Words and symbols\n- `+`: Adds,\n  exactly"
    code, words = lesson_in(write_lesson(en, en.replace("Adds,\n  exactly", "जोड़"))).blocks()
    assert (code.source, words.terms[0].meaning) == ("print(2)", Text("Adds,\nexactly", "जोड़"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda it: "\ufeff" + it,
        lambda it: it.replace("\n", "\r\n"),
        lambda it: it.replace("\n", "\r"),
        lambda it: it.replace("\n", "  \n"),
        lambda it: it.rstrip(),
        lambda it: it + "\n\n\n",
        lambda it: re.sub("(?m)^- ", "* ", it),
        lambda it: re.sub("(?m)^(#+|-) ", "\\1\u00a0", it),
    ],
)
def test_a_lesson_reads_the_same_however_it_was_saved(write_lesson, saved):
    clean = lesson_in(write_lesson(EN, HI))
    assert lesson_in(write_lesson(saved(EN), saved(HI))) == clean


@pytest.mark.parametrize(
    ("en", "hi", "message"),
    [
        ("", None, "en.md, line 1: Start the lesson with its title"),
        ("# T\nText\n##Recap", None, "en.md, line 3: Put a space after"),
        ("# T\n\n# U", None, "en.md, line 3: A lesson has one title"),
        ("# T\n\nLevel: 6\nChapter: two", None, "en.md, line 4: `Chapter:` takes a number"),
        ("# T\n```python\nx\n## Recap", None, "en.md, line 2: This block is not closed"),
        ("# T\n```python\nx\n```output\n2\n```", None, "en.md, line 2: This block is not closed"),
        (f"# T\n## Example\n{CODE}", None, "en.md, line 2: An example needs"),
        ("# T\n```output\n2\n```", None, "en.md, line 2: Put `input`, then `output`"),
        (f"# T\n{CODE}```ouput\n2\n```", None, "en.md, line 5: There is no block `ouput`"),
        (f"# T\n## Common mistake\n{CODE}", None, "en.md, line 2: A mistake needs"),
        ("# T\n\n```python wrong\nx\n```", None, "en.md, line 3: A mistake needs"),
        ("# T\n## Line by line\nNothing", None, "en.md, line 2: This section needs a list"),
        ("# T\n## Line by line\n- `a`: b\n- c", None, "en.md, line 4: Write the code between"),
        ("# T\n## Practice\n- two words", None, "en.md, line 3: Write only an exercise's id"),
        (QUIZ.replace("[x]", "[ ]"), None, "en.md, line 4: Give from 2 to 26 choices"),
        (QUIZ.replace("[ ]", "[x]"), None, "en.md, line 4: Give from 2 to 26 choices"),
        (QUIZ.replace("So.", ""), None, "en.md, line 5: Explain the answer"),
        (QUIZ.replace("Quiz", "Quizz"), None, "en.md, line 5: Choices belong under"),
        (QUIZ + CODE, None, "en.md, line 8: A quiz's code goes above"),
        (QUIZ, "# T\n## सवाल\nक्यों?\n- [x] a\n- b\n\nतो।", "hi.md, line 4: The other language"),
        (QUIZ, "# T\n## सवाल\nक्यों?\n- a\n\nतो।", "hi.md, line 4: Paragraphs and list items"),
        (QUIZ, "# T\n## याद रखो", "hi.md, line 2: The sections are out of step"),
        (QUIZ, "# T", "en.md, line 2: lesson.hi.md has no section"),
        ("# T", "# T\n## और", "hi.md, line 2: lesson.en.md has no section"),
        (f"# T\n{CODE}", f"# T\n{CODE}".replace("2", "3"), "hi.md, line 2: Code is written once"),
        (f"# T\nOne\n{CODE}Two", "# T\nएक", "hi.md, line 1: Paragraphs and list items"),
        ("# T", "# पाठ".encode("utf-16"), "hi.md, line 1: Save this file with the encoding UTF-8"),
        pytest.param("# T\n" + "x" * 300_000, None, "en.md: A lesson's file can be up", id="large"),
    ],
)
def test_a_fault_is_reported_with_its_file_and_line(write_lesson, en, hi, message):
    with pytest.raises(ExerciseError, match=re.escape(f"lesson.{message}")):
        lesson_in(write_lesson(en, hi))


def test_a_lesson_cannot_be_a_link_to_a_private_file(write_lesson, tmp_path):
    (tmp_path / "private").write_text("# Marks")
    folder = write_lesson()
    (folder / "lesson.en.md").symlink_to(tmp_path / "private")
    with pytest.raises(ExerciseError, match="link to another place"):
        lesson_in(folder)


@given(st.data())
def test_a_damaged_lesson_is_read_or_refused_but_never_crashes(write_lesson, data):
    def damaged(text):
        lines = text.split("\n")
        places = st.integers(0, len(lines) - 1)
        for one, other in data.draw(st.lists(st.tuples(places, places), max_size=3)):
            lines[one] = lines[other][: data.draw(st.integers(0, 12))]
        return "\n".join(lines)

    with suppress(ExerciseError):
        assert lesson_in(write_lesson(damaged(EN), damaged(HI))).title.en


@pytest.mark.parametrize("render", [html, inline_html])
def test_a_lesson_puts_no_markup_of_its_own_into_a_page(render):
    page = render("**a** <script>b</script> [c](javascript:d) ![e](f.png) `<g>`")
    assert set(re.findall(r"<(\w+)", page)) - {"p"} == {"strong", "a", "code"}
    assert re.findall('href="(.*?)"', page) == ["f.png"]


def test_a_terminal_gets_no_stars_but_those_of_python():
    text = "**Bold**, *thin*, `a *b* c`, 2 * 3 * 4 and x**2 + y**2"
    assert plain(Text(text, text)).en == "Bold, thin, `a *b* c`, 2 * 3 * 4 and x**2 + y**2"
