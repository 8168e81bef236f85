import re

import click
import pytest

from grader.cli.group import grader
from translations.catalogue import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\u0900-\u0963 -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)


def test_every_command_and_option_is_in_the_manual():
    listed = (ROOT / "docs/commands.md").read_text("utf-8")
    options = re.findall(r"--[\w-]+", "".join(it.read_text("utf-8") for it in PAGES))
    context = click.Context(grader)
    for name in grader.list_commands(context):
        assert f"`grader {name}" in listed
        offered = [it for param in grader.get_command(context, name).params for it in param.opts]
        assert [it for it in offered if it.startswith("--") and it not in options] == []
