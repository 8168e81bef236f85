import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import Workbook

from grader.classroom import models
from grader.classroom.accounts import pins
from grader.classroom.desk import enrolment

TWO = [("01", "आशा वर्मा"), ("02", "Ravi Kumar")]


def pupils(school_class):
    return [(it.roll, it.name) for it in enrolment.pupils_of(school_class)]


def test_nothing_is_saved_until_the_preview_is_accepted(desk, school_class):
    book, file = Workbook(), io.BytesIO()
    other_section = book.create_sheet("9 C")
    for row in ["Class IX"], ["Roll", "Name"], [1, "आशा वर्मा"], [2, "Ravi Kumar"]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "00"
    for row in ["Name", "Roll"], ["Zoya", 3]:
        other_section.append(row)
    book.create_sheet("Cover", 0).append(["Made by the office"])
    book.save(file)

    def send(**form):
        upload = SimpleUploadedFile("9.xlsx", file.getvalue())
        return desk.post(reverse("desk-pupils", args=[school_class.id]), {"file": upload, **form})

    preview = send().text
    assert "Ravi Kumar" in preview and pupils(school_class) == []
    shown = {"shown": re.search('name="shown" value="(.*?)"', preview)[1], "name": 1, "roll": 0}
    assert "<bdi>Zoya</bdi>" in send(**shown, sheet="9 C").text
    assert "has changed since" in send(**shown, sheet="9 C", save="").text
    assert pupils(school_class) == []
    for _ in range(2):
        send(**shown, save="")
        assert pupils(school_class) == TWO


def test_one_click_gives_a_new_pin_and_ends_the_old_card(desk, visit, pupil):
    card = pins.card_path(pupil)
    answer = desk.post(reverse("desk-new-pin", args=[pupil.id]), follow=True)
    pupil = models.Pupil.objects.get(id=pupil.id)
    assert f"is <code>{pins.pin_of(pupil)}</code>" in answer.content.decode()
    assert visit().get(card).status_code == 404


def test_cards_give_the_address_that_other_computers_reach(desk, lan, pupil, monkeypatch):
    monkeypatch.setattr("grader.classroom.server.network.reachable_at", lambda host: ["192.0.2.7"])
    cards = desk.get(reverse("desk-cards", args=[pupil.school_class_id]), SERVER_PORT="8000")
    assert "http://192.0.2.7:8000/sign-in/" in cards.content.decode()


def test_pasted_names_are_offered_beside_a_file(desk, school_class):
    form = {"names": "Zoya", "file": SimpleUploadedFile("9.csv", b"Roll,Name\n1,Asha")}
    preview = desk.post(reverse("desk-pupils", args=[school_class.id]), form).text
    assert "<bdi>Asha</bdi>" in preview and "The pasted names" in preview


def test_the_teacher_chooses_a_column_of_names_that_no_heading_shows(desk, school_class):
    def send(**form):
        names = "Roll,Father,Shishya\n01,Mohan,आशा वर्मा\n02,Sohan,Ravi Kumar"
        return desk.post(reverse("desk-pupils", args=[school_class.id]), {"names": names, **form})

    preview = send().text
    assert "Which column" in preview and 'name="save"' not in preview
    assert re.search(r'<select name="name".*?<option value="(.*?)"', preview, re.DOTALL)[1] == ""
    shown = re.search('name="shown" value="(.*?)"', preview)[1]
    preview = send(shown=shown, name=2, roll=0).text
    assert "<bdi>Ravi Kumar</bdi>" in preview and 'name="save"' in preview
