from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from tagger_site.charts import Chart, Point, Series


def chart(*points, labels=None, **options):
    labels = labels or [str(place) for place in range(len(points))]
    return Chart("Title", "x", labels, [Series("one", points)], **options)


@given(st.lists(st.floats(1e-6, 1e9) | st.just(0), min_size=1, max_size=40), st.booleans())
def test_every_mark_lies_within_the_axes(values, logarithmic):
    drawn = chart(*(Point(v, v / 2, v * 2) for v in values), logarithmic=logarithmic)
    (bottom, _), *_, (top, _) = drawn.y_axis()
    assert all(top <= m["high"] <= m["y"] <= m["low"] <= bottom for m in drawn.lines()[0])
    assert len(drawn.x_axis()) <= 12


def test_a_mark_is_level_with_its_tick():
    drawn = chart(Point(0.2), Point(0.47))
    heights = {label: y for y, label in drawn.y_axis()}
    assert list(heights) == ["0.00", "0.10", "0.20", "0.30", "0.40", "0.50"]
    assert drawn.lines()[0][0]["y"] == heights["0.20"]


def test_a_logarithmic_axis_steps_by_tens():
    drawn = chart(Point(10), Point(900), value_format=",.0f", logarithmic=True)
    assert drawn.y_axis() == [(196, "1"), (134, "10"), (72, "100"), (10, "1,000")]
    assert drawn.lines()[0][0]["y"] == 134


def test_the_table_has_the_intervals_and_the_gaps():
    drawn = chart(Point(0.5, 0.25, 0.75), None)
    assert drawn.rows() == [("0", ["0.50 (0.25 to 0.75)"]), ("1", [""])]
    assert len(drawn.lines()[0]) == 1


def test_labels_stay_text_and_an_empty_chart_draws():
    html = render_to_string("_chart.html", {"chart": chart(Point(1), labels=["<b>"])})
    assert "&lt;b&gt;" in html and "<b>" not in html
    assert "<circle" not in render_to_string("_chart.html", {"chart": chart()})
