import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import GraderError
from grader.exchange.exporters.spreadsheets import write_csv, write_xlsx
from grader.exchange.importers import tables
from grader.exchange.importers.tables import read_table

ROWS = [["Roll", "Name"], ["007", "आशा वर्मा"], ["8", "D'Souza, José"]]


def written(write, rows):
    file = io.BytesIO()
    write(file, rows)
    return file.getvalue()


def saved(book):
    return written(lambda file, _: book.save(file), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_dialect_of_csv_gives_the_same_rows(encoding, separator, end):
    text = end.join(f'{roll}{separator}"{name}"' for roll, name in ROWS)
    assert read_table(text.encode(encoding), "a.csv") == ROWS


@pytest.mark.parametrize("name", ["José", "Zoë D’Souza", "François Müller"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_few_accents_are_enough_to_tell_the_encoding(name, encoding):
    assert read_table(f"Roll,Name\n1,{name}".encode(encoding), "a.csv")[1] == ["1", name]


@given(st.lists(st.text("अआकखगमरलशािीुेों्ं़", min_size=1, max_size=9), min_size=1, max_size=4))
def test_devanagari_is_never_taken_for_another_encoding(names):
    assert read_table("\n".join(names).encode(), "a.csv") == [[name] for name in names]


@given(st.text("廖廊雷鬼éëñআশাஆஷாآش", min_size=1, max_size=9))
def test_valid_utf8_is_read_as_that_whatever_its_script(name):
    text = f"Identifier,Full name,Status\nParticipant 1,{name},Submitted\nParticipant 2,José,No"
    assert read_table(text.encode(), "a.csv")[1][1] == name


def test_rows_keep_their_numbers_under_a_title():
    rows = read_table('Class 9, B\n\nRoll;Name\n="01"; Asha\xa0Rao \n;\n', "pasted")
    assert rows == [["Class 9, B", ""], ["", ""], ["Roll", "Name"], ["01", "Asha Rao"]]


def test_a_declared_separator_wins():
    assert read_table("sep=;\na,b;c,d,e", "a.csv") == [["a,b", "c,d,e"]]


def test_numbers_in_a_workbook_read_as_they_are_shown():
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    sheet.append([7.0, 7, "007", 7.5, None, 202400012345])
    sheet["B1"].number_format = "000"
    assert read_table(saved(book), "a.xlsx") == [["7", "007", "007", "7.5", "", "202400012345"]]


def test_a_far_away_cell_is_refused_without_filling_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["GA1000000"] = "x"
    with pytest.raises(GraderError, match="too large"):
        read_table(saved(book), "a.xlsx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "cannot be read as a table"),
        (b'1,"Asha\n2,Ravi\n', "cannot be read as a table"),
        (b"x\n" * (tables.MAX_ROWS + 1), "too large"),
        (b"x," * (tables.MAX_COLUMNS + 1), "too large"),
    ],
    ids=["picture", "zip", "xls", "open quote", "rows", "columns"],
)
def test_what_is_no_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(GraderError, match=cause):
        read_table(content, "a.csv")


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@given(st.lists(st.text('=+-@a,;"\n क0', min_size=1).map(lambda it: it + "z"), min_size=2))
def test_what_is_written_reads_back(write, cells):
    rows = [[f"h{n}" for n in range(len(cells))], [cell.strip() for cell in cells]]
    assert read_table(written(write, rows), "a") == rows


def test_a_csv_opens_in_excel_with_no_formula():
    content = written(write_csv, [["=1+1", " @A1", "-", -2, None, "a\0"]])
    assert content.decode() == '\ufeff"\'=1+1","\' @A1","-",-2,"","a\\x00"\r\n'


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    content = written(write_xlsx, [["=1+1", "#N/A", "007", "\x1b", 6.5]])
    (row,) = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    assert [it.value for it in row] == ["=1+1", "#N/A", "007", "\\x1b", 6.5]
    assert [it.data_type for it in row] == list("ssssn")
