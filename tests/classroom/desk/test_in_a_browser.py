import re

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from grader.classroom import catalogue, models
from grader.classroom.desk import publishing, teacher_exercises
from tests.classroom.desk.browsing import check, follow, press, type_program

AREA = """def area(width, height):
    result = width * height
    return result


print(area(3, 4))
"""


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
    cause = re.compile("2 pupils.*02.Ravi, 03.Ravi.*This is the square of the distance", re.S)
    expect(desk.locator("#causes li")).to_contain_text([cause])

    desk.click("#calls a")
    expect(desk.locator(".attempt").first).to_contain_text(re.compile("Suggested fix.*sqrt", re.S))
    desk.fill("[name=comment]", "Think of Pythagoras.")
    press(desk, "Send")
    expect(desk.locator(".comment")).to_be_visible()
    desk.fill("[name=mark]", "6.5")
    press(desk, "Save")
    expect(desk.locator(".big")).to_contain_text("6.5")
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
        page.locator("#exercise .check > .remover").first.click()
    todo.get_by_role("button", name="Add a hint").click()
    todo.locator("[name=en]").fill("Count the squares.")
    todo.locator("[name=hi]").fill("खाने गिनो।")
    todo.get_by_role("button", name="Add a check").click()
    todo.locator("[name='boxes.value']").fill("area(2, 2")
    press(page, "Save")
    expect(page.locator(".refusal")).to_contain_text("TODO 1, check 1")
    page.faults.clear()
    todo.locator("[name='boxes.value']").fill("area(2, 2)")
    press(page, "Save")
    expect(page.locator(".news")).to_contain_text("Saved")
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


def test_the_totals_and_a_mistakes_pupils_are_on_the_screen(
    open_desk, school_class, enrol, hand_in, program
):
    for id in catalogue.shipped():
        models.Assignment.objects.create(school_class=school_class, exercise=id)
    for number in range(8):
        hand_in(enrol(f"Lakshminarayanan Subramanian {number}"), program("no-root"))
    page = open_desk()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"/desk/classes/{school_class.id}/")
    expect(page.locator(".cause small a").last).to_be_in_viewport(ratio=0.9)
    for columns in 32, 8:
        unassigned = list(catalogue.shipped())[columns:]
        models.Assignment.objects.filter(exercise__in=unassigned).delete()
        page.goto(f"/desk/classes/{school_class.id}/marks/")
        expect(page.locator("td.total").first).to_be_in_viewport(ratio=0.95)
