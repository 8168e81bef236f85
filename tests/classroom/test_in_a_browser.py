import pytest
from playwright.sync_api import expect

from grader.classroom.accounts import pins
from grader.classroom.models import Draft, Pupil

expect.set_options(timeout=30_000)

PAGE = "/exercises/nearest-neighbour/"
WORDS = {
    "en": ("Right!", "This is the square of the distance.", "Passed. Well done!"),
    "hi": ("सही जवाब!", "यह तो दूरी का वर्ग", "पास! शाबाश!"),
}


def write(page, source):
    page.locator(".cm-content").first.click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def press(page, action):
    page.locator(f"[data-do={action}]").first.click()


def shows(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text, use_inner_text=True)


def sign_in(page, pupil):
    page.goto("/sign-in/")
    card = {"code": pupil.school_class.code, "roll": pupil.roll, "pin": pins.pin_of(pupil)}
    for name, value in card.items():
        page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    shows(page, "h1", pupil.name)


@pytest.fixture
def page(open_page):
    page = open_page()
    page.goto(PAGE)
    return page


@pytest.mark.parametrize("screen", ["desktop", "phone"])
@pytest.mark.parametrize("lang", ["en", "hi"])
def test_a_pupil_goes_from_the_lesson_through_a_wrong_attempt_to_a_pass(
    open_page, audit, pupil, program, screen, lang
):
    right, hint, passed = WORDS[lang]
    page = open_page(screen, lang)
    page.goto("/sign-in/")
    audit(page)
    sign_in(page, pupil)
    audit(page)

    page.click(".chapter h2 a[href='/lessons/nearest-neighbour/']")
    write(page, "print(6 * 7)")
    press(page, "run")
    shows(page, ".screen", "42")
    page.locator(".choice").nth(0).click()
    expect(page.locator("[data-when=wrong]")).to_be_visible()
    page.locator(".choice").nth(1).click()
    shows(page, ".quiz", right)
    audit(page)

    page.click(".part-task .button")
    page.wait_for_url(f"**{PAGE}")
    write(page, program("no-root"))
    press(page, "check")
    shows(page, "#result .hint", hint)
    shows(page, ".line-hint", hint)
    expect(page.locator(".hinted")).to_have_attribute("data-number", "16")
    expect(page.locator("[data-todo='1']")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-todo='2']")).to_have_attribute("data-state", "open")
    press(page, "hint")
    expect(page.locator("#result .hint")).to_have_count(2)
    audit(page)

    press(page, "example")
    shows(page, ".frame.call", "distance()")
    page.keyboard.press("End")
    shows(page, ".returned", "25")
    audit(page)

    write(page, program("right-plain"))
    page.keyboard.press("Control+Shift+Enter")
    shows(page, ".verdict", passed)
    page.click(".solution summary")
    shows(page, ".solution", "dx = a[0] - b[0]")
    audit(page)
    page.goto("/practice/")
    audit(page)


def test_input_is_a_conversation_and_output_stays_text(page):
    write(page, "name = input('Name? ')\nprint('<img src=x>', name, int(input('Age? ')) + 1)")
    page.keyboard.press("Control+Enter")
    for prompt, answer in ("Name?", "<b>आशा"), ("Age?", "14"):
        shows(page, ".screen", prompt)
        expect(page.locator(".screen input")).to_be_focused()
        page.keyboard.insert_text(answer)
        page.keyboard.press("Enter")
    shows(page, ".screen", "Name? <b>आशा Age? 14 <img src=x> <b>आशा 15")
    expect(page.locator(".screen img, .screen b")).to_have_count(0)


def test_the_slider_moves_the_line_the_output_and_the_marks_together(page):
    write(page, "a = [1, 2]\nb = a\nprint('😀')\nb.append(3)\nprint('two')")
    press(page, "memory")
    shows(page, ".screen", "two")
    press(page, "back")
    expect(page.locator(".stepping")).to_have_text("print('two')")
    expect(page.locator(".screen")).to_have_text("😀")
    expect(page.locator(".variable .name")).to_have_text(["a", "b"])
    expect(page.locator(".variable")).to_have_count(1)
    expect(page.locator(".cell.changed")).to_have_text(["3"])


def test_changing_the_language_loses_nothing_and_is_remembered(page):
    write(page, "print(nme)")
    press(page, "run")
    shows(page, ".status", "Stopped")
    page.click("[name=lang][value=hi]")
    shows(page, ".status", "रुक गया")
    shows(page, ".cm-content", "print(nme)")
    page.reload()
    shows(page, "h1", "ख़ुद बनाओ")
    shows(page, ".cm-content", "print(nme)")


def test_a_draft_and_a_check_outlast_a_dropped_connection(page, program):
    page.wait_for_selector(".cm-content")
    page.context.set_offline(True)
    write(page, program("right-plain"))
    shows(page, "#saved", "kept on this device")
    press(page, "check")
    shows(page, "#result", "No connection")
    page.context.set_offline(False)
    shows(page, "#result", "Passed")
    shows(page, "#saved", "Saved")
    assert Draft.objects.get().source == program("right-plain")
    page.faults[:] = [it for it in page.faults if "ERR_INTERNET_DISCONNECTED" not in str(it)]


def test_a_draft_outlasts_a_closed_tab_and_a_killed_server(open_page, start_server, pupil):
    server = start_server()
    page = open_page(url=server.url)
    sign_in(page, pupil)
    page.goto(PAGE)
    page.wait_for_selector(".cm-content")
    server.kill()
    write(page, "typed = 'while it was down'")
    shows(page, "#saved", "kept on this device")
    page.close()
    page.faults[:] = [it for it in page.faults if "net::ERR_" not in str(it)]
    server.start()
    page = page.context.new_page()
    page.goto(PAGE)
    shows(page, ".cm-content", "while it was down")
    assert Draft.objects.get().source == "typed = 'while it was down'"


def test_starting_again_can_be_undone_and_earlier_work_brought_back(page, audit):
    write(page, "first = 1")
    press(page, "check")
    shows(page, ".verdict", "Not yet")
    write(page, "second = 2")
    press(page, "reset")
    shows(page, ".cm-content", "TODO 1")
    press(page, "undo")
    shows(page, ".cm-content", "second = 2")
    press(page, "reset")
    page.reload()
    for name, source in ("Draft put aside", "second = 2"), ("Attempt 1", "first = 1"):
        press(page, "history")
        version = page.locator(".versions details", has_text=name)
        version.locator("summary").click()
        audit(page)
        version.locator("button").click()
        shows(page, ".cm-content", source)


def test_a_paste_too_large_to_save_says_so_and_blocks_nothing_later(page):
    write(page, f"# {'x' * 300}\n" * 1000)
    shows(page, "#unsaved", "up to 256 KB")
    press(page, "reset")
    shows(page, "#saved", "Saved")
    assert "TODO 1" in Draft.objects.get().source
    page.faults[:] = [it for it in page.faults if "413" not in str(it)]


def test_the_next_pupil_sees_nothing_of_the_last(open_page, pupil, school_class):
    page = open_page()
    sign_in(page, pupil)
    other_tab = page.context.new_page()
    other_tab.goto("/")
    page.goto(PAGE)
    write(page, "mine = 'private'")
    page.click("#sign-out button")
    page.wait_for_url("**/sign-in/")
    assert Draft.objects.get(pupil=pupil).source == "mine = 'private'"
    assert "private" not in page.evaluate("JSON.stringify(localStorage)")
    expect(other_tab.locator("body")).not_to_contain_text(pupil.name)
    page.go_back()
    shows(page, ".cm-content", "TODO 1")
    sign_in(page, Pupil.objects.create(school_class=school_class, name="Ravi", roll="8"))
    page.goto(PAGE)
    shows(page, ".cm-content", "TODO 1")


def test_a_phone_has_keys_for_code_and_no_smart_punctuation(open_page, audit):
    page = open_page("phone", "both")
    page.goto(PAGE)
    write(page, "print")
    for key in "(", '"':
        page.locator(f"[data-key='{key}']").tap()
    page.keyboard.insert_text("”")
    for key in ")", "indent":
        page.locator(f"[data-key='{key}']").tap()
    editor = page.locator(".cm-content")
    assert editor.text_content() == '    print("")'
    expect(editor).to_be_focused()
    expect(editor).to_have_attribute("autocapitalize", "off")
    audit(page)
