import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import LESSON, answer, hold_requests, press, shows, write

THREE = "a, b, c = input('a? '), input('b? '), input('c? ')\nprint([a, b, c])"


def test_input_is_a_conversation_and_output_stays_text(page):
    write(page, "name = input('Name? ')\nprint('<img src=x>', name, int(input('Age? ')) + 1)")
    page.keyboard.press("Control+Enter")
    for prompt, line in ("Name?", "<b>आशा"), ("Age?", "14"):
        shows(page, ".screen", prompt)
        answer(page, line)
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


@pytest.mark.parametrize("after_the_prompt", [True, False])
def test_answers_typed_ahead_on_a_slow_link_all_arrive_whole(page, after_the_prompt):
    write(page, THREE)
    if after_the_prompt:
        page.keyboard.press("Control+Enter")
        shows(page, ".screen", "a?")
    release = hold_requests(page, "**/run/")
    if not after_the_prompt:
        page.keyboard.press("Control+Enter")
    page.keyboard.type("125\n375\n9")
    release()
    shows(page, ".screen", "c?")
    page.keyboard.type("80\n")
    shows(page, ".screen", "a? 125 b? 375 c? 980 ['125', '375', '980']")
    assert "\n".join(page.locator(".cm-line").all_text_contents()) == THREE


def test_answers_beyond_the_last_prompt_do_not_edit_the_program(page):
    write(page, "print('got', input())")
    press(page, "run")
    answer(page, "1")
    shows(page, ".status", "Finished")
    page.keyboard.type("2\n")
    expect(page.locator(".cm-line")).to_have_text(["print('got', input())"])


def test_pasted_lines_are_one_answer_each(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    write(page, THREE)
    press(page, "run")
    page.evaluate("text => navigator.clipboard.writeText(text)", "1\r\n2\r\n3")
    page.keyboard.press("Control+v")
    page.keyboard.press("Enter")
    shows(page, ".screen", "['1', '2', '3']")


def test_a_half_typed_answer_outlasts_a_look_at_the_memory_boxes(page):
    write(page, "x = 1\nprint('got', input('n? '))")
    press(page, "run")
    shows(page, ".screen", "n?")
    page.keyboard.type("12")
    press(page, "memory")
    shows(page, ".moment", "waiting for your answer")
    press(page, "back")
    press(page, "close")
    expect(page.locator(".screen input")).to_have_value("12")


def test_a_late_prompt_does_not_take_the_keys_from_a_pupil_who_is_editing(page):
    write(page, "input('n? ')")
    release = hold_requests(page, "**/run/")
    press(page, "run")
    write(page, "x = ")
    release()
    shows(page, ".screen", "n?")
    page.keyboard.type("5")
    expect(page.locator(".cm-line")).to_have_text(["x = 5"])
    expect(page.locator(".outdated")).to_be_visible()


@pytest.mark.parametrize(
    ("action", "place", "outcome"),
    [("run", ".status", "Finished"), ("check", "#result", "Not yet")],
)
def test_a_long_wait_says_that_the_program_is_still_running(page, action, place, outcome):
    write(page, "x = 1")
    release = hold_requests(page, f"**/{action}/")
    press(page, action)
    shows(page, place, "Still running")
    release()
    shows(page, place, outcome)


def test_two_endless_examples_at_once_both_get_their_answer(open_page):
    page = open_page()
    page.goto(LESSON)
    for n in range(2):
        write(page, f"n = {n}\nwhile True: n += 1", editor=n)
    examples = page.locator(".example").all()[:2]
    for example in examples:
        example.locator("[data-do=run]").click()
    for example in examples:
        expect(example.locator(".status")).to_contain_text("Stopped", timeout=90_000)


def test_a_run_that_never_asks_gives_the_keyboard_back_to_the_editor(page):
    write(page, "name = input(")
    page.keyboard.press("Control+Enter")
    shows(page, ".status", "Stopped")
    expect(page.locator(".cm-content")).to_be_focused()
