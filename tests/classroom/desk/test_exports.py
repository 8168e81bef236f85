import csv
import io
import json
import zipfile

from django.urls import reverse
from openpyxl import load_workbook

NEAREST = "nearest-neighbour"


def test_exported_marks_keep_names_as_text(desk, pupil, assignment, enrol, hand_in, program):
    hand_in(enrol("=SUM(A1)"), program("right-plain"))
    as_csv, as_xlsx = (
        desk.get(reverse("desk-marks-file", args=[pupil.school_class_id, kind])).getvalue()
        for kind in ("csv", "xlsx")
    )
    sheet = load_workbook(io.BytesIO(as_xlsx)).active
    assert list(sheet.values)[1:] == [
        ("007", "आशा वर्मा", None, None, None),
        ("101", "=SUM(A1)", 10, 10, None),
    ]
    assert sheet["B3"].data_type == "s"
    assert as_csv.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(as_csv.decode())))[2][1] == "'=SUM(A1)"


def test_a_pupils_export_holds_their_work_and_nobody_elses(desk, pupil, assignment, enrol, hand_in):
    other = enrol("../Bina")
    hand_in(pupil, "mine = 1")
    hand_in(other, "theirs = 1")

    def exported(route, id):
        archive = zipfile.ZipFile(io.BytesIO(desk.get(reverse(route, args=[id])).getvalue()))
        return {it: archive.read(it).decode() for it in archive.namelist()}

    files = exported("desk-pupil-export", pupil.id)
    (attempt,) = json.loads(files["007 आशा वर्मा/everything.json"])["attempts"]
    assert (attempt["source"], attempt["report"]["passed"]) == ("mine = 1", False)
    assert "Bina" not in str(files)
    files = exported("desk-class-export", pupil.school_class_id)
    assert files[f"101 ..-Bina/{NEAREST}.py"] == "theirs = 1"
