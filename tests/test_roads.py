from hypothesis import given, settings
from hypothesis import strategies as st

from pannine.table.roads import bead_plate, big_road


def cells(winners):
    return [(mark.column, mark.row) for mark in big_road(winners)]


def test_beads_run_down_six_rows():
    assert bead_plate("P9D8T7P6P5P4D3")[5:] == [(0, 5, "P", 4), (1, 0, "D", 3)]


def test_leading_ties_are_marked_on_the_first_result():
    assert big_road("TT") == [(0, 0, "T", 2)]
    assert big_road("TTDT") == [(0, 0, "D", 3)]


def test_ties_stack_on_the_last_result_and_do_not_break_a_streak():
    assert big_road("PTTTPD") == [(0, 0, "P", 3), (0, 1, "P", 0), (1, 0, "D", 0)]


def test_a_long_streak_turns_right_and_the_next_starts_beside_its_head():
    assert cells("P" * 8 + "D")[5:] == [(0, 5), (1, 5), (2, 5), (1, 0)]


def test_a_tail_that_meets_another_turns_above_it_and_stays_turned():
    assert cells("P" * 7 + "D" * 8)[11:] == [(1, 4), (2, 4), (3, 4), (4, 4)]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.integers(1, 14), max_size=14))
def test_no_two_marks_share_a_cell(streaks):
    winners = "".join("PD"[turn % 2] * length for turn, length in enumerate(streaks))
    assert len(set(cells(winners))) == len(winners)
    assert all(0 <= row < 6 for _, row in cells(winners))
