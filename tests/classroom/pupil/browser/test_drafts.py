import pytest

from grader.classroom.models import Draft, KeptDraft
from tests.classroom.pupil.browser.steps import PAGE, allow_faults, press, shows, sign_in, write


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
    allow_faults(page, "ERR_INTERNET_DISCONNECTED")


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
    allow_faults(page, "net::ERR_")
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
    allow_faults(page, "413")


@pytest.mark.parametrize("second_tab_stays_open", [True, False])
def test_two_tabs_without_a_server_each_keep_their_text(
    open_page, start_server, second_tab_stays_open
):
    server = start_server()
    page = open_page(url=server.url)
    page.goto(PAGE)
    other = page.context.new_page()
    other.goto(PAGE)
    for tab in page, other:
        tab.wait_for_selector(".cm-content")
    server.kill()
    for tab, text in (page, "first = 'an hour of work'"), (other, "x"):
        write(tab, text)
        shows(tab, "#saved", "kept on this device")
    page.goto("about:blank")
    if not second_tab_stays_open:
        other.goto("about:blank")
    server.start()
    if second_tab_stays_open:
        shows(other, "#saved", "Saved")
    page.goto(PAGE)
    page.wait_for_selector(".cm-content")
    kept = {it.source for model in (Draft, KeptDraft) for it in model.objects.all()}
    assert kept == {"first = 'an hour of work'", "x"}
    assert "draft:" not in page.evaluate("JSON.stringify(localStorage)")
    allow_faults(page, "net::ERR_")


def test_unsent_text_that_gives_way_to_newer_work_is_offered_back(open_page, start_server):
    server = start_server()
    page = open_page(url=server.url)
    page.goto(PAGE)
    write(page, "saved = 1")
    shows(page, "#saved", "Saved")
    server.kill()
    write(page, "unsent = 2")
    shows(page, "#saved", "kept on this device")
    page.goto("about:blank")
    Draft.objects.update(source="from_home = 3", revision=9)
    server.start()
    page.goto(PAGE)
    shows(page, ".cm-content", "from_home = 3")
    press(page, "undo")
    shows(page, ".cm-content", "unsent = 2")
    allow_faults(page, "net::ERR_")


def test_a_reload_shows_what_was_saved_while_the_page_was_on_its_way(page):
    page.wait_for_selector(".cm-content")
    written_before_the_save = page.request.get(page.url)
    page.context.set_offline(True)
    write(page, "newest = 1")
    page.evaluate("dispatchEvent(new Event('beforeunload'))")
    page.context.set_offline(False)
    shows(page, "#saved", "Saved")
    page.route(page.url, lambda route: route.fulfill(response=written_before_the_save))
    page.reload()
    shows(page, ".cm-content", "newest = 1")
    allow_faults(page, "ERR_INTERNET_DISCONNECTED")
