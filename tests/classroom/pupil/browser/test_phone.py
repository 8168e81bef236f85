import pytest
from playwright.sync_api import expect

from tests.classroom.pupil.browser.steps import LESSON, PAGE, answer, shows, write

SOME_FRAMES = (
    "async () => { for (let n = 0; n < 15; n++) await new Promise(requestAnimationFrame) }"
)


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


def test_run_stays_under_the_finger_in_each_example_of_a_lesson(open_page):
    page = open_page("phone")
    page.goto(LESSON)
    page.wait_for_selector(".cm-content")
    for example in page.locator(".example").all()[:2]:
        # An editor takes its true height when it first comes into view, before a finger could tap.
        example.locator("[data-do=run]").scroll_into_view_if_needed()
        page.evaluate(SOME_FRAMES)
        example.locator("[data-do=run]").tap()
        expect(example.locator("[data-after-run]")).to_be_visible()
        example.locator(".cm-content").tap()


@pytest.mark.parametrize("path", [PAGE, LESSON])
def test_a_symbol_key_types_where_the_pupil_is_typing(open_page, path):
    page = open_page("phone")
    page.goto(path)
    source = "print('got', input('n? '))"
    write(page, source)
    page.locator("[data-do=run]").first.tap()
    shows(page, ".screen", "n?")
    for key in "-", "indent", "undo":
        page.locator(f"[data-key='{key}']").first.tap()
    answer(page, "5")
    shows(page, ".screen", "got -5")
    assert page.locator(".cm-content").first.text_content() == source

    page.locator("[data-do=run]").first.tap()
    shows(page, ".screen", "n?")
    page.locator(".cm-content").first.tap()
    page.locator("[data-key='#']").first.tap()
    shows(page, ".cm-content", "#")
