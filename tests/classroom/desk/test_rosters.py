import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.classroom.desk import (
    rosters,
)
from grader.errors import GraderError
from grader.exchange.importers.tables import read_table

TWO = [("01", "आशा वर्मा"), ("02", "Ravi Kumar")]


def lines_in(text):
    return rosters.checked(rosters.roster_in(read_table(text, "list")))


def read(text):
    return [(it.roll, it.name) for it in lines_in(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Roll No.,Name\n01,आशा वर्मा\n02,Ravi Kumar",
        "अनुक्रमांक;छात्र/छात्रा का नाम\n०१;आशा वर्मा\n०२;Ravi Kumar",
        "क्र.सं.,रोल नं.,पिता का नाम,विद्यार्थी का नाम\n1,01,क,आशा वर्मा\n2,02,ख,Ravi Kumar",
        "S.No,Father's Name,Name of the Student,Adm No,Roll\n"
        "1,A,आशा वर्मा,77,01\n2,B,Ravi Kumar,78,02",
        "Govt School\nName:,Class 9\n\nRoll / अनुक्रमांक,Name / नाम\n"
        "01,आशा वर्मा\n02,Ravi Kumar\nTotal,2",
        "First name,Surname,Roll number\nआशा,वर्मा,01\nRavi,Kumar,02",
        "Roll,Name\n01,आशा वर्मा\nRoll,Name\n02,Ravi  Kumar\n03,\n,Class teacher",
        "01\tआशा वर्मा\n02\tRavi Kumar",
        "आशा वर्मा,01\nRavi Kumar,02",
        "Class 9 B\n01. आशा वर्मा\n02) Ravi Kumar",
        "Roll Name\n01 आशा वर्मा\n02 Ravi Kumar",
        "Roll,Name,,Roll,Name\n01,आशा वर्मा,,02,Ravi Kumar",
        "क्र.सं.,वर्ग,बालक/बालिका का नाम,पिता का नाम\n01,अ,आशा वर्मा,मोहन\n02,अ,Ravi Kumar,सोहन",
        "क्र.सं.,वर्ग,पिता का नाम,परीक्षार्थी का नाम\n01,अ,मोहन,आशा वर्मा\n02,ब,सोहन,Ravi Kumar",
        "क्रमांक,माता का नाम,प्रतिभागी का नाम\n01,सीता,आशा वर्मा\n02,गीता,Ravi Kumar",
        "Roll,Section,Guardian name,Participant name\n01,A,Om,आशा वर्मा\n02,B,Jai,Ravi Kumar",
        "01,अ,आशा वर्मा\n02,अ,Ravi Kumar",
        "Roll,Pita ka naam,Chhatra ka naam\n01,Mohan,आशा वर्मा\n02,Sohan,Ravi Kumar",
        "Roll,House name,Participant name\n01,Red,आशा वर्मा\n02,Blue,Ravi Kumar",
        "Roll,Particulars\n01,आशा वर्मा\n02,Ravi Kumar",
        "Kramank,Vidyarthi\n01,आशा वर्मा\n02,Ravi Kumar",
    ],
)
def test_a_roster_is_read_as_schools_keep_it(text):
    assert read(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Asha\nRavi K\nAsha",
        "नाम\nAsha\n\nRavi K\nAsha",
        "Asha, Ravi K, Asha",
        "Asha\nRavi, K\nAsha",
    ],
)
def test_names_alone_are_enough(text):
    assert read(text) == [("", "Asha"), ("", "Ravi K"), ("", "Asha")]


@pytest.mark.parametrize(
    "text", ["rakesh kumar\nmukesh\njyoti", "mukesh", "faiz\nzoya\nfiroz", "Jeff D'Souza\nJ K ROY"]
)
def test_names_in_english_letters_are_not_taken_for_an_old_hindi_font(text):
    assert [name for _, name in read(text)] == text.split("\n")


def test_a_repeated_header_and_a_total_cost_no_pupil():
    assert read("नाम\nयोग राज\nनाम\nकुल दीप\nकुल छात्र: 2") == [("", "योग राज"), ("", "कुल दीप")]


@pytest.mark.parametrize("roll", ["12", "12.0", "12.", "'12", "1.20E+01", "१२"])
def test_a_roll_number_is_read_however_a_spreadsheet_spells_it(roll):
    assert read(f"Roll,Name\n{roll},Asha") == [("12", "Asha")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Roll,Name\n7,Asha\n007,Ravi", "Rows 2 and 3"),
        ("Roll,Name\n1,??? ?????", "Row 2: The name has lost"),
        ("Roll,Name\n2.31E+11,Asha", "cut the roll number short"),
        ("Ø-la-,uke\n1,vk'kk oekZ\n2,jfo dqekj", "Kruti Dev"),
        ("jke dqekj", "Kruti Dev"),
        ("lhrk nsoh\neksgu yky\nvfer flag\nxhrk", "Kruti Dev"),
        ("Roll,Name\n1,आशा वर्मा\n2,Ravi Kumar\n3,jkds'k 'kekZ", "Kruti Dev"),
        ("Roll,Father's name\n1,Mohan\n2,Sohan", "Which column"),
        ("Name of mother,Mobile\nSita,9812345678\nGita,9812345679", "Which column"),
        ("क्र.सं.,वर्ग,पिता का नाम,माता का नाम\n1,अ,मोहन,सीता\n2,अ,सोहन,गीता", "Which column"),
        ("Class 9\nRoll,Born,Stud. Nm\n1,3 May 2012,Asha\n2,9 May 2012,Ravi", "Which column"),
        ("Roll,Name\n", "No names"),
        ("Roll,Name,Father's name", "No names"),
        ("", "No names"),
        ("Asha\n" * 600, "up to 500"),
    ],
)
def test_a_roster_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(GraderError, match=cause):
        read(text)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["", "1", "2 b", "Name", "Roll", "आ", "-"]), min_size=3, max_size=3
        )
    )
)
def test_no_row_but_the_header_vanishes_unmentioned(table):
    roster = rosters.roster_in(table)
    rows = sorted([it.row for it in roster.lines] + [row for row, _ in roster.left_out])
    filled = [number for number, row in enumerate(table, 1) if any(row)]
    unmentioned = [table[number - 1] for number in filled if number not in rows]
    assert len(filled) == 1 or unmentioned in ([], [roster.headings])
