"""What saving a roster would do."""

import hashlib

from msgspec import Struct

from grader.classroom.desk import enrolment, rosters
from grader.classroom.desk.forms import RosterForm
from grader.classroom.models import Pupil
from grader.errors import GraderError
from grader.text import Text


class Preview(Struct, frozen=True):
    sheets: list[str]
    sheet: str
    #: Of the sheet's cells.
    digest: str
    roster: rosters.Roster | None
    lines: list[rosters.Line] = []
    plan: enrolment.Plan | None = None
    #: Why it cannot be saved. Another sheet or column may mend that.
    obstacle: Text | None = None


def preview_of(form: RosterForm, pupils: list[Pupil]) -> Preview:
    """Raises `GraderError` if there is an obstacle, and no other sheet or column to choose."""
    sheets, title = form.sheets(), form.cleaned_data["sheet"]
    if title not in sheets:
        title = rosters.likeliest(sheets)
    digest = hashlib.sha256(repr(sheets[title]).encode()).hexdigest()
    # Columns that were chosen for one table say nothing of another.
    columns = form.columns() if digest == form.cleaned_data["shown"] else None
    roster = None
    try:
        roster = rosters.roster_in(sheets[title], columns)
        lines = rosters.checked(roster)
        return Preview([*sheets], title, digest, roster, lines, enrolment.plan_for(lines, pupils))
    except GraderError as error:
        if len(sheets) == 1 and (roster is None or len(roster.headings) < 2):
            raise
        return Preview([*sheets], title, digest, roster, obstacle=error.text)
