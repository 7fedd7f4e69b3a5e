"""The Studio without a browser: what the forms write, and what the views then show."""

import re
from html import unescape
from itertools import product
from random import Random

import htpy as h
import pytest

from enumerator import PlainGame
from pannine import analyze, read_game
from pannine.design.picker import Picked, Sides, details, events, recognise
from pannine.rules.cards import parse_cards
from pannine.rules.files.conditions import parse_condition
from pannine.rules.games import GAMES
from pannine.table.guest_links import read_link
from pannine.table.save_slot import StoreError
from pannine.web.studio import views
from pannine.web.studio.draft import STORE_KEY
from pannine.web.studio.state import Studio
from pannine.web.worker import jobs
from playing import FIXTURES
from random_games import random_game


class Store(dict):
    def set(self, key, text):
        self[key] = text


def open_studio(game="baccarat", store=None):
    return settled(Studio(Store() if store is None else store, GAMES[game]))


def settled(studio):
    while job := studio.next_count():
        jobs.run(job.request, job.hear)
    return studio


def fill(studio, **fields):
    for name, text in fields.items():
        studio.enter(name, text)
    return settled(studio)


def markup(studio, region=None):
    shown = [view(studio) for key, view in views.REGIONS.items() if region in {None, key}]
    return str(h.fragment[views.head(studio, ""), shown])


def figures(studio, bet):
    return re.findall(rf'<td id="studio-\w+-{bet}">(.*?)</td>', markup(studio))


def warnings(studio):
    listed = re.search('<ul id="studio-warnings">(.*?)</ul>', markup(studio))[1]
    return [unescape(text) for text in re.findall("<li>(.*?)</li>", listed)]


def lucky_6():
    studio = open_studio()
    studio.press("add-bet", "")
    first = {"when:event": "dealer:wins", "when:score": "6", "when:cards": "2", "pays": "12"}
    fill(studio, **{"bet.name": "Lucky 6"} | {f"bet.rows[1].{k}": v for k, v in first.items()})
    studio.press("add-row", "")
    return fill(studio, **{"bet.rows[2].when:cards": "3", "bet.rows[2].pays": "23:1"})


def test_lucky_6_by_the_forms_has_its_published_figures():
    studio = lucky_6()
    # The published chances are 0.037247 on two cards, and 0.016617 on three.
    deviation = (0.037247 * 12**2 + 0.016617 * 23**2 + 0.946136 - 0.116985**2) ** 0.5
    edge, hit_rate, shown, largest = figures(studio, "lucky_6")
    assert (edge, hit_rate, largest) == ("11.6985%", "5.3864%", "23 to 1")
    assert float(shown) == pytest.approx(deviation, abs=1e-4)
    assert "Comes up 1.6617%, or 1 in 60.2" in markup(studio)
    assert [row.name for row in studio.game.bet["lucky_6"].rows[:2]] == [
        "Banker wins with 6 on 2 cards",
        "Banker wins with 6 on 3 cards",
    ]
    assert read_link(views.play_link(studio)).game.source == studio.draft.text
    assert warnings(studio) == []


def test_a_changed_pay_needs_no_worker_and_its_preview_is_the_same():
    studio = lucky_6()
    preview = views.summary_cells(studio.preview_pay("bet.rows[2].pays", "20"))
    studio.enter("bet.rows[2].pays", "20")
    assert (studio.up_to_date, studio.next_count()) == (True, None)
    assert list(preview.values()) == figures(studio, "lucky_6")
    assert figures(studio, "lucky_6")[0] == "16.6836%"  # as published for 12 and 20
    assert studio.preview_pay("bet.rows[2].pays", "2 to") is None


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("bet.rows[2].pays", "lots", "must be written as"),
        ("bet.rows[1].when", "margin = 0", "single ="),
        ("bet.limits:most", "12k", "whole dollars"),
        ("decks", "150", "from 1 to 100"),
        ("dealer.draws", "dealer.matched", "no card facts"),
    ],
)
def test_a_mistake_stands_at_its_field_and_its_line_over_the_last_good_figures(name, text, reason):
    studio = fill(lucky_6(), **{name: text})
    shown = markup(studio)
    field = re.sub(r"\W+", "-", name)
    assert reason in re.search(rf'id="studio-{field}-problem"[^>]*>(.*?)<', shown)[1]
    assert ("last good figures" in shown, figures(studio, "lucky_6")[0]) == (True, "11.6985%")
    assert views.play_link(studio) == ""
    assert text in studio.draft.text.split("\n")[studio.fault_line - 1]
    studio.press("undo", "")
    assert (studio.fault, studio.up_to_date) == (None, True)


def test_the_text_and_the_forms_stay_in_step():
    studio = open_studio("pan9")
    fill(studio, text=studio.draft.text.replace('dealer.score <= 5"', 'dealer.score <= 4" # mine'))
    assert '<option value="dealer.score &lt;= 4" selected>' in markup(studio)
    fill(studio, **{"dealer.draws:choice": "dealer.score <= 6", "ranks:T": "", "decks": "6"})
    assert 'draws = "dealer.score <= 6" # mine' in studio.draft.text
    assert (studio.game.ranks, studio.game.default_decks) == ("A23456789JQK", 6)
    fill(studio, text=studio.draft.text.replace('"Ante"', "“Ante”"))
    assert (studio.members, "curly quotes" in markup(studio, "studio-file")) == (None, True)
    assert "“Ante”" in studio.draft.text.split("\n")[studio.fault_line - 1]


def test_warnings():
    studio = open_studio("pan9")
    assert "The best stands on A-4, 2-3." in warnings(studio)[0]
    fill(studio, **{"player.draws:choice": "player.score <= 4"})
    # From the published edge of standing on 5, to a little under basic strategy's.
    gain, best = map(float, re.findall(r"([\d.]+)%", warnings(studio)[0]))
    assert (gain + best, 2.05 < best < 2.0533) == (pytest.approx(2.0733, abs=1e-4), True)
    studio.press("bet", "tie")
    studio.press("add-row", "")
    fill(studio, **{"bet.rows[1].pays": "9"})
    assert [warning[:28] for warning in warnings(studio)[:2]] == [
        "Tie: the row “Tie” can never",
        "Tie favours the player, by 9",
    ]


def test_a_jackpot_row_brings_its_terms_and_takes_them_away():
    studio = fill(lucky_6(), **{"bet.rows[2].pays": "jackpot"})
    fill(studio, **{"jackpot.reset": "$24"})
    assert figures(studio, "lucky_6")[::3] == ["11.6985%", "jackpot of $24"]
    studio.press("remove-row", "1")
    assert (studio.fault, studio.game.progressive) == (None, None)


def test_a_solved_table_is_used_and_goes_with_the_next_change():
    studio = fill(lucky_6(), target="7,5", **{"pin:banker_wins_with_6_on_2_cards": "on"})
    job = studio.solve()
    jobs.run(job.request, job.hear)
    edge = re.search(r"House edge</th><td>(.*?)<", markup(studio, "studio-bet"))[1]
    studio.press("use", "0")
    assert (figures(studio, "lucky_6")[0], "In use" in markup(studio)) == (edge, True)
    assert str(studio.game.bet["lucky_6"].rows[0].pay) == "12 to 1"
    assert fill(studio, decks="6").proposals is None
    job = studio.solve()
    jobs.run(job.request, job.hear)
    studio.upload("other.toml", GAMES["pan9"].source.encode())
    assert settled(studio).proposals is None
    assert fill(studio, target="much").solve() is None
    assert "percentage below 100" in markup(studio)


def test_a_draft_survives_a_reload_with_its_undo():
    store = Store()
    studio = open_studio("ez9", store)
    for text in ("N", "Ni", "Nine"):
        studio.enter("name", text)
    studio.press("start", "pan9")
    again = open_studio("baccarat", store)
    names = []
    for action in ("undo", "undo", "undo", "redo"):
        again.press(action, "")
        names.append(again.game.name)
    assert names == ["Nine", "My EZ-9", "My EZ-9", "Nine"]


def test_a_draft_of_format_1_opens():
    studio = open_studio(store=Store({STORE_KEY: (FIXTURES / "draft_v1.json").read_text()}))
    assert figures(studio, "lucky_6")[0] == "11.6985%"
    assert studio.draft.earlier


def test_blocked_storage_is_said_and_a_damaged_draft_is_passed_over():
    class Blocked(Store):
        def set(self, key, text):
            raise StoreError

    assert "download the file to keep it" in markup(open_studio(store=Blocked({STORE_KEY: "[1"})))


def test_an_upload_opens_as_editors_save_it_and_names_stay_text():
    studio, text = open_studio(), GAMES["super_pan9"].source.replace("Main", "<img src=x>")
    studio.upload("a.toml", text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert figures(settled(studio), "main")[0] == "1.1464%"
    assert "<img" not in markup(studio)
    studio.upload("b.toml", text.encode("utf-16"))
    assert ("not UTF-8" in studio.message, studio.draft.text) == (True, text)


@pytest.mark.parametrize("cards", [2, 3])
def test_every_choice_of_the_picker_is_a_condition_that_reads_back(cards):
    sides = Sides("Player", "Banker", cards)
    for event in events(sides):
        offered = details(event, sides)
        for values in product(*offered.values()):
            picked = Picked(event, **dict(zip(offered, values, strict=True)))
            assert parse_condition(picked.condition, "A2", cards).text == picked.condition
            assert recognise(picked.condition, sides) == picked
    assert recognise("margin > 0 and dealer.score == 6", sides) is None


@pytest.mark.parametrize("seed", range(12))
def test_every_row_that_can_apply_has_examples_that_it_settles(seed):
    text = random_game(seed)[0]
    studio = fill(open_studio("ez9"), text=text)
    plain = PlainGame(text)
    for key, bet in analyze(read_game(text)).bets.items():
        for line in bet.outcomes[:-1]:
            examples = studio.figures.appraisal["examples"][key][line.key]
            assert bool(examples) == bool(line.combinations)
            for hands in examples:
                assert plain.rows(*map(parse_cards, hands))[key] == line.key


@pytest.mark.parametrize("game", ["ez9", "pan9"])
def test_any_run_of_presses_leaves_a_page_that_draws_and_can_be_undone(game):
    random, studio = Random(game), open_studio(game)
    first, texts = studio.draft.text, ["", "3", "jackpot", 'a"b', "player.drew", "<b>", "9 for 1"]
    for _ in range(70):
        shown = unescape(markup(studio))
        buttons = re.findall(
            r'<button(?![^>]* disabled)[^>]* data-studio="([\w-]+)" value="(.*?)"', shown
        )
        edits = [b for b in buttons if b[0].endswith(("row", "bet"))]
        fields = re.findall(r'<input[^>]* name="(?!upload)(.*?)"', shown)
        menus = re.findall(r'<select[^>]* name="(?!start)(.*?)">(.*?)</select>', shown)
        name, options = random.choice(menus)
        match random.randrange(4):
            case 0:
                studio.press(*random.choice(edits))
            case 1:
                studio.enter(random.choice(fields), random.choice(texts))
            case _:
                studio.enter(name, random.choice(re.findall('value="(.*?)"', options)))
        assert (studio.members is not None, studio.message) == (True, "")
        assert bool(studio.game) != bool(studio.fault)
        assert not studio.fault or studio.fault_line or "bets" in studio.fault.key
    while studio.draft.earlier:
        studio.press("undo", "")
    assert studio.draft.text == first
