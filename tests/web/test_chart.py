from xml.etree import ElementTree

import pytest

from pannine.web.kit.chart import Axis, Band, Bars, Line, Marker, chart, round_step

X, Y = Axis("Rounds"), Axis("Result")


def draw(x=X, y=Y, name="A chart", **series):
    return ElementTree.fromstring(str(chart(name, x, y, **series)))


def having(figure, css_class):
    return [node for node in figure.iter() if css_class in node.get("class", "").split()]


def texts(figure, css_class):
    return [node.text for node in having(figure, css_class)]


@pytest.mark.parametrize(
    ("least", "step"), [(1, 1), (1.01, 2), (3, 5), (7, 10), (0.02, 0.02), (1_200, 2_000)]
)
def test_steps_are_round(least, step):
    assert round_step(least) == pytest.approx(step)


def test_a_line_is_placed_on_axes_with_round_ticks():
    figure = draw(lines=[Line("Mine", [(0, -8), (5, 0), (10, 28)])])
    assert texts(figure, "chart-y") == ["-10", "0", "10", "20", "30"]
    assert texts(figure, "chart-x") == ["0", "2", "4", "6", "8", "10"]
    assert having(figure, "chart-line")[0].get("d") == "M0.00 95.00L50.00 75.00L100.00 5.00"


def test_a_log_axis_spaces_powers_of_ten_evenly():
    figure = draw(Axis("Rounds", log=True), lines=[Line("Mine", [(10, 0), (1_000, 1)])])
    assert [tick.get("x") for tick in having(figure, "chart-x")] == ["0.00%", "50.00%", "100.00%"]


def test_the_axes_make_room_for_a_band_and_bars_stand_on_zero():
    banded = draw(band=Band("Likely", [(0, -50, 50), (1, -100, 100)]))
    assert texts(banded, "chart-y") == ["-100", "-50", "0", "50", "100"]
    barred = draw(bars=[Bars("Counts", [(0, 1, 50), (1, 2, 60)])])
    assert texts(barred, "chart-y")[0] == "0"


@pytest.mark.parametrize("points", [[], [(0, 0)], [(3, -7), (3, -7)]])
def test_a_chart_of_next_to_nothing_still_has_axes(points):
    assert len(texts(draw(lines=[Line("Mine", points)]), "chart-y")) >= 2


def test_crowded_labels_are_thinned_for_a_narrow_plot_and_zero_stays():
    x = Axis("Dollars", "{:,.2f}".format, ticks=range(-3_000, 4_000, 1_000))
    figure = draw(x, lines=[Line("Mine", [(-3_000, 0), (3_000, 1)])])
    assert texts(figure, "narrow") == ["-2,000.00", "0.00", "2,000.00"]
    assert len(texts(figure, "wide")) == 7


def test_names_stay_text_and_the_key_repeats_each_stroke():
    lines = [Line("<b>", [(0, 0)]), Line("Expected", [(1, 1)], "ink", "dashed")]
    figure = draw(name='"Luck" & <skill>', lines=lines, marks=[Marker("<i>", 1, 1)])
    assert having(figure, "chart-plot")[0].get("aria-label") == '"Luck" & <skill>'
    key = having(figure, "chart-key")[0]
    assert ["".join(entry.itertext()) for entry in key] == ["<b>", "Expected"]
    assert having(key[1], "dashed")
    assert "".join(having(figure, "chart-mark")[0].itertext()) == "<i>"
