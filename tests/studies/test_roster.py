"""A class list, as teachers keep it."""

import pytest

from pannine.studies.roster import RegisterError, read_roster


@pytest.mark.parametrize(
    ("text", "students", "left_out"),
    [
        ("Name\r\nAna García\r\n\r\nBen\t\r\n", ("Ana García", "Ben"), ("Name",)),
        ("Given name\nAna\nBen", ("Ana", "Ben"), ("Given name",)),
        ("Nombre y apellidos\nAna\nBen", ("Ana", "Ben"), ("Nombre y apellidos",)),
        ("Họ và tên\nAn\nBình", ("An", "Bình"), ("Họ và tên",)),
        ("Student\n  Points Possible\nNg, Ben", ("Ng, Ben",), ("Student", "Points Possible")),
        ("García, Ana\nNg, Ben\nChloé", ("García, Ana", "Ng, Ben", "Chloé"), ()),
        ('"García, Ana"\n"Ng, Ben"', ("García, Ana", "Ng, Ben"), ()),
        ("Ana, Ben; Chloé\n", ("Ana", "Ben", "Chloé"), ()),
        ("1-2 7 to 8", ("1", "2", "7", "8"), ()),
        ("1, 2\n4, 5到6", ("1", "2", "4", "5", "6"), ()),
        ("2024-001\n2024-002", ("2024-001", "2024-002"), ()),
    ],
)
def test_several_lines_are_a_student_each_and_one_line_is_split_at_its_commas(
    text, students, left_out
):
    roster = read_roster(text)
    assert roster == (students, left_out)
    assert len(read_roster(roster.text).students) == len(students)


@pytest.mark.parametrize(
    ("text", "column", "students"),
    [
        ("1\tAna\n2\tBen", "2", ("Ana", "Ben")),
        ("1. Ana\n2. Ben", "1", ("1", "2")),
        ("Name, Group\nAna, red\nBen, red", "1", ("Ana", "Ben")),
        ("Surname;Name;Email\nNg;Ben;b@x.org\nLi;Zoë;z@x.org", "2 + 1", ("Ben Ng", "Zoë Li")),
        ('Student,ID\n"Ng, Ben",71\n"Li, Zoë",72', "1", ("Ng, Ben", "Li, Zoë")),
    ],
)
def test_a_registers_columns_are_offered_and_never_taken_for_more_students(text, column, students):
    with pytest.raises(RegisterError) as register:
        read_roster(text)
    assert register.value.columns[column].students == students
    assert {len(roster.students) for roster in register.value.columns.values()} == {2}
