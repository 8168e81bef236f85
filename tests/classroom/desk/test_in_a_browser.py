import re

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from grader.classroom import models
from grader.classroom.accounts import teachers
from grader.classroom.desk import publishing, teacher_exercises

expect.set_options(timeout=30_000)

AREA = """def area(width, height):
    result = width * height
    return result


print(area(3, 4))
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def type_program(page, source):
    page.locator(".cm-content").first.click()
    page.keyboard.press("Control+A")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(source)


def check(page, source, verdict):
    type_program(page, source)
    with page.expect_response(lambda it: it.url.endswith("/check/") and it.status == 200):
        page.click("[data-do=check]")
    expect(page.locator(f".verdict.{verdict}")).to_be_visible()


@pytest.fixture
def open_desk(open_page, teacher):
    def open_desk(*look):
        teachers.set_password(teacher, "chalk and duster")
        page = open_page(*look)
        page.goto("/desk/")
        page.fill("[name=username]", "Meera")
        page.fill("[name=password]", "chalk and duster")
        page.click("main button")
        page.wait_for_url("**/desk/")
        return page

    return open_desk


def test_a_teacher_goes_from_an_empty_folder_to_exported_marks(
    start_server, open_page, tmp_path, program
):
    server = start_server(data=tmp_path / "data")
    desk = open_page(url=server.url)
    desk.goto(re.search(r"http://\S+/first-start/\S+", server.said)[0])
    account = {"name": "मीरा राव", "username": "मीरा", "new": "chalk dust", "again": "chalk dust"}
    for name, value in account.items():
        desk.fill(f"[name={name}]", value)
    press(desk, "Make the account")
    desk.fill("[name=name]", "9 B")
    press(desk, "Make the class")

    book = Workbook()
    for row in ["कक्षा 9 ब"], [], ["अनुक्रमांक", "नाम"], ["01", "आशा"], ["02", "Ravi"], ["03", "Ravi"]:
        book.active.append(row)
    book.save(tmp_path / "9b.xlsx")
    desk.set_input_files("[name=file]", tmp_path / "9b.xlsx")
    press(desk, "See the preview")
    press(desk, "Save 3 pupils")
    follow(desk, "Print sign-in cards")
    expect(desk.locator(".cards article")).to_have_count(3)
    cards = [it.locator("dd").all_inner_texts() for it in desk.locator(".cards article").all()]
    follow(desk, "Assign exercises")
    desk.check("[value=nearest-neighbour]")
    press(desk, "Assign to the class")
    cells = desk.locator(".grid .cell")
    expect(cells).to_have_class(["cell not-started"] * 3)

    pupils = [open_page(url=server.url) for _ in cards]
    for page, card in zip(pupils, cards, strict=True):
        page.goto("/sign-in/?next=/exercises/nearest-neighbour/")
        for name, value in zip(("code", "roll", "pin"), card, strict=True):
            page.fill(f"[name={name}]", value)
        page.click("main button")
    check(pupils[0], program("right-plain"), "passed")
    check(pupils[1], program("no-root"), "failed")
    for n in range(3):
        check(pupils[2], f"# by Ravi, try {n}\n" + program("no-root"), "failed")
    expect(cells).to_have_class(["cell done", "cell working", "cell stuck"])
    expect(desk.locator("#calls li")).to_contain_text(["Ravi 03"])
    cause = re.compile("2 pupils.*This is the square of the distance.*no-square-root", re.S)
    expect(desk.locator("#causes li")).to_contain_text([cause])

    desk.click("#calls a")
    expect(desk.locator(".attempt").first).to_contain_text(re.compile("Suggested fix.*sqrt", re.S))
    desk.fill("[name=comment]", "Think of Pythagoras.")
    press(desk, "Send")
    desk.fill("[name=mark]", "6.5")
    press(desk, "Save")
    pupils[2].reload()
    expect(pupils[2].get_by_text("Think of Pythagoras.")).to_be_visible()

    follow(desk, "Marks")
    with desk.expect_download() as download:
        follow(desk, "Download for Excel")
    download.value.save_as(tmp_path / "marks.xlsx")
    rows = [row[:3] for row in load_workbook(tmp_path / "marks.xlsx").active.values]
    assert rows[1:] == [("01", "आशा", 10), ("02", "Ravi", 7.1), ("03", "Ravi", 6.5)]


def test_a_teacher_writes_an_exercise_mends_it_and_tries_it(open_desk, teacher):
    page = open_desk()
    page.goto("/desk/exercises/new/")
    page.fill("[name='title.en']", "Area")
    type_program(page, AREA)
    for line in 2, 3:
        page.check(f"#lines [value='{line}']")
    press(page, "Make the exercise")
    expect(page.locator("#findings")).to_contain_text("Fit for pupils")
    assert "width * height" not in teacher_exercises.find(teacher, "area").exercise.starter

    todo = page.locator(".todo")
    while page.locator("#exercise .check").count():
        page.locator("#exercise .check > summary").first.click()
        page.locator("#exercise .check > .remover").first.click()
    todo.get_by_role("button", name="Add a hint").click()
    todo.locator("[name=en]").fill("Count the squares.")
    todo.locator("[name=hi]").fill("खाने गिनो।")
    todo.get_by_role("button", name="Add a check").click()
    todo.locator("[name='boxes.value']").fill("area(2, 2")
    press(page, "Save")
    expect(page.locator("#trouble")).to_contain_text("TODO 1, check 1")
    page.faults.clear()
    todo.locator("[name='boxes.value']").fill("area(2, 2)")
    with page.expect_navigation():
        press(page, "Save")
    expect(page.locator("#findings")).to_contain_text("to look at")
    page.locator("#findings details").evaluate("it => it.open = true")
    press(page, "Add this check")
    press(page, "Save and try as a pupil")
    page.wait_for_url("**/exercises/area/")
    check(page, AREA.replace("*", "+"), "failed")
    (saved,) = teacher_exercises.find(teacher, "area").exercise.todos
    assert (saved.hints[0].hi, len(saved.checks)) == ("खाने गिनो।", 2)


@pytest.mark.parametrize(("screen", "lang"), [("desktop", "en"), ("phone", "both")])
def test_every_page_fits_its_screen_and_passes_the_audit(
    open_desk, audit, teacher, school_class, assignment, enrol, hand_in, program, screen, lang
):
    models.Teacher.objects.update(is_admin=True)
    pupil = enrol("आशा वर्मा")
    attempt = [hand_in(pupil, program("no-root")) for _ in range(3)][-1]
    folder = publishing.folder_of(teacher_exercises.find(teacher, "nearest-neighbour"))
    publishing.create(teacher, "mine", folder)
    page = open_desk(screen, lang)
    for path in [
        *("", "account/", "school/", "exercises/", "exercises/new/", "exercises/mine/edit/"),
        *(f"classes/{school_class.id}/{it}" for it in ("", "pupils/", "cards/", "assign/")),
        *(f"classes/{school_class.id}/{it}/" for it in ("marks", "settings")),
        *(f"pupils/{pupil.id}/{it}" for it in ("", "work/nearest-neighbour/")),
        *(f"attempts/{attempt.id}/{it}/" for it in ("project", "name")),
    ]:
        assert page.goto(f"/desk/{path}").ok
        expect(page.locator("[aria-busy]")).to_have_count(0)
        audit(page)
