from dataclasses import replace
from fractions import Fraction

from django.template.loader import render_to_string
from lxml import html

from armybuilder.presenters.chart import chart
from rules.odds.forecast import forecast
from tests.rules.odds.builders import daemon, fractions, hosts, pack


def render(reserves, turns=6, triggers=None):
    odds = forecast(reserves, turns, triggers or {})
    return render_to_string("presenters/_chart.html", {"chart": chart(odds)})


def test_arrivals_with_the_same_odds_share_a_line():
    reserves = [pack("War", name="A"), pack("Rot", name="B"), pack("Lust", name="C")]
    drawn = chart(forecast(reserves, 6, {"Rot": fractions("1")}))
    assert [line.label for line in drawn.plot.lines] == ["A and C", "B"]
    assert [row.line for row in drawn.arrivals] == [*drawn.plot.lines, drawn.plot.lines[0]]


def test_lines_differ_without_their_colours():
    drawn = chart(forecast([daemon(hosts(12))] * 12, 2, {}))
    assert len({(line.shape, line.dash) for line in drawn.plot.lines}) == 12


def test_a_line_stands_as_high_as_its_chance():
    (line,) = chart(forecast([pack()], 2, {})).plot.lines
    assert [(float(p.x), float(p.y)) for p in line.points] == [(25, 100), (75, 50)]


def test_each_cell_has_a_percentage_and_its_exact_fraction():
    page = html.fromstring(render([pack(), daemon(hosts(1))], 5))
    rows = [[(td.text, td.get("title")) for td in tr.findall("td")] for tr in page.iter("tr")]
    _, first, _, everything, _, host = rows
    assert first[3:] == [("97%", "35/36"), (">99%", "215/216")]
    assert everything[1] == ("8%", "1/12")
    assert host[1] == ("17%", "1/6")


def test_cargo_and_caveats_are_shown():
    flyer = replace(pack(name="Flyer"), cargo=("Squad", "Squad"))
    text = html.fromstring(render([flyer, daemon(())])).text_content()
    assert "Flyer with 2 × Squad" in text
    assert "It can never arrive" in text


def test_names_stay_text_and_nothing_has_an_inline_style():
    page = html.fromstring(render([pack(name='<script>"x"</script>')], 1, {"War": [Fraction(1)]}))
    assert '<script>"x"</script>' in page.text_content()
    assert not page.xpath("//script | //style | //*[@style]")


def test_there_is_no_chart_without_reserves():
    assert render([]).strip() == ""
