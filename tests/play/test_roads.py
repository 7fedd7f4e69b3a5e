from itertools import groupby

from hypothesis import given, settings
from hypothesis import strategies as st

from pannine.play.roads import Roads

quick = settings(derandomize=True, max_examples=150, deadline=None)
# Long streaks, so that tails turn and collide.
shoes = st.lists(st.tuples(st.sampled_from("PBT"), st.integers(1, 14)), max_size=18).map(
    lambda runs: "".join(winner * length for winner, length in runs)
)


def roads(winners):
    built = Roads()
    for winner in winners:
        built.add(winner)
    return built


def places(road):
    return [(cell.column, cell.row) for cell in road.cells]


def colours(road):
    return "".join(cell.mark[0] for cell in road.cells)


def by_eye(winners, back):
    """As a player reads an endless big road: compare cells, or columns at a change of side."""
    columns = [len(list(run)) for _, run in groupby(winners.replace("T", ""))]
    filled = {(column, row) for column, depth in enumerate(columns) for row in range(depth)}
    marks = ""
    for column, row in sorted(filled):
        if row and column >= back:
            same = ((column - back, row) in filled) == ((column - back, row - 1) in filled)
        elif not row and column > back:
            same = columns[column - 1] == columns[column - 1 - back]
        else:
            continue
        marks += "r" if same else "b"
    return marks


def test_beads_run_down_six_rows():
    assert roads("PBTPPPB").beads[5:] == [(0, 5, "P"), (1, 0, "B")]


def test_leading_ties_wait_for_the_first_result():
    assert (roads("TT").big.cells, roads("TT").ties) == ([], [2])
    assert (roads("TTBT").big.cells, roads("TTBT").ties) == ([(0, 0, "B")], [3])


def test_ties_stack_on_the_last_result_and_do_not_break_a_streak():
    built = roads("PTTTPB")
    assert (places(built.big), built.ties) == ([(0, 0), (0, 1), (1, 0)], [3, 0, 0])


def test_a_long_streak_turns_right_and_the_next_starts_beside_its_head():
    assert places(roads("P" * 8 + "B").big)[5:] == [(0, 5), (1, 5), (2, 5), (1, 0)]


def test_a_tail_that_meets_another_turns_above_it_and_stays_turned():
    assert places(roads("P" * 7 + "B" * 8).big)[11:] == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_a_worked_example_of_the_derived_roads():
    assert list(map(colours, roads("BBPPPBPBB").derived.values())) == ["rbbbrb", "bbb", "br"]


@quick
@given(shoes)
def test_no_two_marks_share_a_cell_and_none_is_lost(winners):
    built = roads(winners)
    for road in (built.big, *built.derived.values()):
        assert len(set(places(road))) == len(road.cells)
        assert all(0 <= row < 6 and column < road.columns for column, row in places(road))
    assert "".join(cell.mark for cell in built.big.cells) == winners.replace("T", "")
    assert sum(built.ties) == built.totals["T"] == winners.count("T")


@quick
@given(shoes)
def test_derived_roads_follow_streaks_however_they_were_drawn(winners):
    for back, road in enumerate(roads(winners).derived.values(), 1):
        assert colours(road) == by_eye(winners, back)


@quick
@given(shoes, st.sampled_from("PB"))
def test_asking_the_road_gives_the_marks_that_the_win_would_add(winners, winner):
    for back, colour in enumerate(roads(winners).ask(winner).values(), 1):
        assert by_eye(winners, back) + (colour or "")[:1] == by_eye(winners + winner, back)
