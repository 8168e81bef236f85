"""Use the desk in a browser."""

from playwright.sync_api import expect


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


expect.set_options(timeout=30_000)
