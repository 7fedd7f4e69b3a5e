"""The Studio without a browser: what the forms write, and what the views then show."""

import json
import re
from functools import cache
from html import unescape
from itertools import product
from random import Random

import htpy as h
import pytest

from enumerator import PlainGame
from pannine import analyze, read_game
from pannine.design.picker import Picked, Sides, details, events, recognise
from pannine.links.setups import read_setup, setup_pairs
from pannine.links.tables import read_link
from pannine.rules.cards import RANKS, parse_cards
from pannine.rules.catalogue import CATALOGUE
from pannine.rules.files.conditions import parse_condition
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.web.studio import views
from pannine.web.studio.state import Studio
from pannine.web.worker import jobs
from playing import FIXTURES, FakeStorage
from random_games import random_game


def open_studio(game="baccarat", storage=None):
    return settled(Studio(Store(storage or FakeStorage()), Setup.usual(GAMES[game])))


def settled(studio):
    while job := studio.next_job():
        jobs.run(job.request, job.hear)
    return studio


def fill(studio, **fields):
    for name, text in fields.items():
        studio.enter(name, text)
    return settled(studio)


def markup(studio, region=None):
    shown = [view(studio) for key, view in views.REGIONS.items() if region in {None, key}]
    return str(h.fragment[views.head(studio, {}), shown])


def figures(studio, bet):
    return re.findall(rf'<span id="studio-\w+-{bet}">(.*?)</span>', markup(studio))


def warnings(studio):
    listed = re.search('<ul id="studio-warnings">(.*?)</ul>', markup(studio))[1]
    return [unescape(text) for text in re.findall("<li>(.*?)</li>", listed)]


@cache
def lucky_6_stored():
    """Built once, by the forms."""
    storage = FakeStorage()
    studio = open_studio(storage=storage)
    studio.press("add-bet", "")
    first = {"when:event": "dealer:wins", "when:score": "6", "when:cards": "2", "pays": "12"}
    fill(studio, **{"bet.name": "Lucky 6"} | {f"bet.rows[1].{k}": v for k, v in first.items()})
    studio.press("add-row", "")
    fill(studio, **{"bet.rows[2].when:cards": "3", "bet.rows[2].pays": "23:1"})
    return storage.texts


def lucky_6():
    studio = open_studio(storage=FakeStorage(**lucky_6_stored()))
    studio.press("bet", "lucky_6")
    return settled(studio)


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
    assert read_link(views.play_link(studio)).setup.game.source == studio.draft.text
    assert warnings(studio) == []


def test_a_changed_pay_needs_no_worker_and_its_preview_is_the_same():
    studio = lucky_6()
    preview = views.summary_cells(studio.preview_pay("bet.rows[2].pays", "20"))
    studio.enter("bet.rows[2].pays", "20")
    assert (studio.up_to_date, studio.next_job()) == (True, None)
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
    assert not re.search(r"bets\.|rows\[|\[5, 500\]|quotes", re.sub("<.*?>", " ", shown))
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
    studio.press("use", "Exact")
    assert (figures(studio, "lucky_6")[0], "In use" in markup(studio)) == (edge, True)
    assert str(studio.game.bet["lucky_6"].rows[0].pay) == "12 to 1"
    assert fill(studio, decks="6").proposals is None
    job = studio.solve()
    jobs.run(job.request, job.hear)
    studio.upload("other.toml", GAMES["pan9"].source)
    assert settled(studio).proposals is None
    assert fill(studio, target="much").solve() is None
    assert "percentage below 100" in markup(studio)


def solved(studio, target):
    job = fill(studio, target=target).solve()
    jobs.run(job.request, job.hear)
    return studio


def table_rows(studio, part):
    table = re.search(rf'id="{part}".*?<table.*?</table>', markup(studio), re.DOTALL)[0]
    cells = (re.findall("<t[hd].*?>(.*?)</t[hd]>", row) for row in table.split("<tr>")[1:])
    return {first: rest for first, *rest in cells}


def test_proposals_are_kept_as_pay_tables_and_shown_against_the_decks():
    studio = solved(lucky_6(), "8")
    studio.press("keep", "Table 1")
    studio.press("keep", "")
    fill(studio, **{"bet.rows[2].pays": "20", "bet.rows[2].name": "Big 6"})
    grid = table_rows(studio, "studio-pay-tables")
    assert (grid["Pay table"], grid["Big 6"][::2]) == (["A", "B", "C"], ["20 to 1", "23 to 1"])
    assert grid["House edge, 8 decks"][::2] == ["16.6836%", "11.6985%"]
    assert float(grid["House edge, 8 decks"][1][:-1]) == pytest.approx(8, abs=0.25)
    studio.press("swap-pays", "1")
    six = analyze(studio.game, decks=6).bets["lucky_6"]
    assert table_rows(studio, "studio-pay-tables")["House edge, 6 decks"] == [
        f"{-100 * float(six.ev):.4f}%",
        *grid["House edge, 6 decks"][1::-1],
    ]
    studio.press("remove-row", "0")
    studio.press("remove-pays", "0")
    assert [dict(table.pays).keys() for table in studio.game.bet["lucky_6"].pay_tables] == [
        {"big_6"}
    ]


def test_a_designer_s_words_outlast_the_picker_and_ours_follow_it():
    studio = lucky_6()
    fill(studio, **{"bet.rows[1].name": "Banker's Fortune"})
    fill(
        studio, text=studio.draft.text.replace('pays = "12 to 1"', 'pays = "12 to 1", call = "Oh!"')
    )
    fill(studio, **{"bet.rows[1].when:score": "7", "bet.rows[2].when:score": "7"})
    mine, ours, _ = studio.game.bet["lucky_6"].rows
    assert (mine.name, mine.call) == ("Banker's Fortune", "Oh!")
    assert ours.name == "Banker wins with 7 on 3 cards"
    studio.press("bet", "tie")
    assert (
        fill(studio, **{"bet.rows[1].when:score": "6"}).game.bet["tie"].rows[0].name == "Tie at 6"
    )


def test_the_jackpot_s_terms_come_back_with_it():
    storage = FakeStorage()
    studio = fill(
        open_studio("ez9", storage), **{"jackpot.reset": "750", "jackpot.contribution": "9"}
    )
    studio.press("bet", "triple_match")
    assert fill(studio, **{"bet.rows[1].pays": "500"}).game.progressive is None
    studio = open_studio(storage=storage)
    studio.press("bet", "triple_match")
    assert fill(studio, **{"bet.rows[1].pays": "jackpot"}).game.progressive == (75_000, 9)


def test_the_limits_that_a_jackpot_narrowed_come_back():
    studio = fill(lucky_6(), **{"bet.limits:most": "40"})
    limits = []
    for pay in ("jackpot", "jackp", "2", "23"):
        fill(studio, **{"bet.rows[2].pays": pay})
        limits.append(studio.members["bets"]["lucky_6"]["limits"])
    assert limits == [[1, 1], [1, 1], [1, 40], [1, 40]]
    # A stake that the designer has chosen since is theirs.
    fill(studio, **{"bet.rows[1].pays": "jackpot", "bet.limits:most": "5", "bet.limits:least": "5"})
    fill(studio, **{"bet.rows[1].pays": "12"})
    assert studio.members["bets"]["lucky_6"]["limits"] == [5, 5]


def test_two_bets_with_one_name_are_warned_of():
    studio = fill(lucky_6(), **{"bet.name": "tie"})
    assert warnings(studio) == ["2 bets are called “tie”. Players could not tell them apart."]


def test_the_catalogue_is_offered_with_each_edge_in_this_game():
    studio = open_studio("pan9")
    studio.press("add-bet", "")
    shown = unescape(markup(settled(studio), "studio-offers"))
    assert CATALOGUE["either_pair"].rule in shown
    edge = re.search(r">Lucky 6</button><b>House edge (.*?)<", shown)[1]
    assert "either_pair" not in markup(fill(studio, search="lucky"), "studio-offers")
    studio.press("take-bet", "lucky6")
    assert list(studio.game.bet) == ["ante", "tie", "dragon", "lucky6"]
    assert figures(settled(studio), "lucky6")[0] == edge != "16.6836%"
    assert (markup(studio).count("take-bet"), studio.members["format"]) == (0, 2)

    studio = open_studio("ez9")
    studio.press("add-bet", "")
    keys = re.findall('take-bet" data-value="(.*?)"', markup(settled(studio)))
    assert "tie6" in keys
    assert not {"small", "lucky6", "either_pair"} & set(keys)


def test_format_2_is_always_written():
    studio = lucky_6()
    formats = []
    for shared in ("suited", ""):
        fill(studio, **{"bet.rows[2].when:shared": shared})
        formats.append((studio.members["format"], studio.fault))
    fill(studio, **{"bet.rows[2].pays": "10% of jackpot", "bet.limits:most": "5"})
    assert [*formats, studio.members["format"]] == [(2, None), (2, None), 2]
    assert "make the least and the most the same" in markup(studio)
    assert (
        figures(fill(studio, **{"bet.limits:least": "5"}), "lucky_6")[3] == "$200, 10% of jackpot"
    )


def test_either_pair_by_the_picker_has_its_published_edge():
    studio = open_studio()
    studio.press("add-bet", "")
    fill(studio, **{"bet.rows[1].when:event": "either:matched", "bet.rows[1].pays": "5"})
    assert figures(studio, "new_bet")[0] == "13.7099%"


def test_a_setup_passes_whole_into_a_design_and_out():
    keys = {"game": "ez9", "decks": "6", "cut": "52", "pays": "main.bonus:2", "limits": "25,2000"}
    keys |= {"reset": "900", "contribution": "7", "jackpot": "4321.09", "shuffle": "round"}
    setup, storage = read_setup(keys | {"bets": "tie6"}), FakeStorage()

    def whole(setup):
        bets = [(b.key, b.minimum, b.maximum, [r.pay for r in b.rows]) for b in setup.game.bets]
        return setup[1:], bets, setup.game.progressive

    open_studio(storage=storage).start_from(setup)
    studio = open_studio(storage=storage)
    assert whole(read_setup(setup_pairs(studio.setup))) == whole(setup)
    assert "with the jackpot at $4,321.09" in markup(studio)

    in_lab = read_setup(setup_pairs(studio.setup) | {"pays": "main.bonus:3", "decks": "4"})
    assert (studio.is_design(in_lab), studio.is_design(setup)) == (True, False)
    studio.take_changes(in_lab)
    assert (whole(studio.setup), "in the Lab" in studio.message) == (whole(in_lab), True)
    studio.press("undo", "")
    assert whole(studio.setup) == whole(setup)


def names(studio):
    return sorted(record.name for record in studio.store.all(Kind.DESIGN))


def test_each_design_survives_a_reload_with_its_undo():
    storage = FakeStorage()
    studio = open_studio("ez9", storage)
    assert names(studio) == []
    for text in ("N", "Ni", "Nine"):
        studio.enter("name", text)
    nine = studio.draft.record.id
    for _ in range(2):
        studio.start_from(Setup.usual(GAMES["pan9"]))
    assert names(studio) == ["My Pan N9ne", "Nine"]
    again = open_studio("baccarat", storage)
    assert again.game.name == "My Pan N9ne"
    again.open(nine)
    again.press("undo", "")
    assert again.game.name == "My EZ-9"


def test_undo_stays_in_its_own_design():
    studio = fill(open_studio(), decks="6")
    first = studio.draft.record
    studio.start_from(Setup.usual(GAMES["pan9"]))
    fill(studio, decks="2")
    for _ in range(4):
        studio.press("undo", "")
    assert (studio.game.name, studio.game.default_decks) == ("My Pan N9ne", 8)
    assert studio.store.get(first.id).body == first.body


def test_the_jackpot_now_is_a_step_of_undo_even_after_a_reload():
    storage = FakeStorage()
    fill(fill(open_studio("ez9", storage), decks="6"), meter="5000")
    studio, seen = open_studio(storage=storage), []
    for action in ("undo", "undo", "redo", "redo"):
        studio.press(action, "")
        seen.append((studio.setup.decks, studio.setup.jackpot))
    assert seen == [(6, 200_000), (12, 200_000), (6, 200_000), (6, 500_000)]


def test_two_designs_of_one_name_are_told_apart():
    studio = fill(open_studio(), name="Nine")
    studio.start_from(Setup.usual(GAMES["pan9"]))
    assert names(fill(studio, name="Nine")) == ["Nine", "Nine (2)"]
    assert "<h2>Nine (2)</h2>" in markup(studio)


def test_a_typed_name_gives_one_key_however_its_accents_were_typed():
    keys = {fill(open_studio(), name=name).game.key for name in ("Bàcara", "Ba\u0300cara")}
    assert len(keys) == 1
    assert fill(open_studio(), name="Half \ud83d").game.name == "Half ?"


def test_our_words_for_a_row_and_a_loss_never_outlast_their_condition():
    studio = open_studio("ez_baccarat")
    studio.press("bet", "dragon7")
    seven = studio.game.bet["dragon7"].rows[0].when.text
    for typed in (seven[:-1], seven.replace("7", "8")):
        fill(studio, **{"bet.rows[1].when": typed})
    row = studio.game.bet["dragon7"].rows[0]
    assert "7" not in f"{row.name} {row.label} {row.call}"
    fill(studio, **{"bet.rows[1].when": "margin == 0 and player.score == 8"})
    assert studio.game.bet["dragon7"].rows[0].name == "Tie at 8"
    studio.press("bet", "tie")
    assert fill(studio, **{"bet.rows[1].pays": "9"}).game.bet["tie"].rows[-1].name == "No tie"
    fill(studio, **{"bet.rows[1].when:score": "6"})
    assert [row.name for row in studio.game.bet["tie"].rows] == ["Tie at 6", "Anything else"]


def test_no_id_is_used_twice():
    ids = re.findall(r' id="(.*?)"', str(views.FRAME) + markup(open_studio("ez9")))
    assert len(ids) == len(set(ids)) > 20


def test_tabs_follow_each_other_and_a_conflict_keeps_both():
    storage = FakeStorage()
    one = fill(open_studio(storage=storage), decks="6")
    other = open_studio(storage=storage)
    fill(one, cut="30")
    other.follow(one.draft.record.id)
    assert (other.draft.text, other.draft.earlier) == (one.draft.text, one.draft.earlier)
    fill(one, decks="4")
    fill(other, decks="2")
    assert "Both are kept" in other.message
    kept = [read_game(record.body["text"]).default_decks for record in one.store.all()]
    assert sorted(kept) == [2, 4]
    one.store.delete(deleted := other.draft.record.id)
    other.follow(deleted)
    assert (other.game.default_decks, "was deleted" in other.message) == (4, True)


def test_the_released_draft_opens_with_its_undo_list():
    draft, storage = json.loads((FIXTURES / "draft_v1.json").read_text()), FakeStorage()
    Store(storage).create(Kind.DESIGN, "Draft", {key: draft[key] for key in ("text", "undo")})
    studio = open_studio(storage=storage)
    assert figures(studio, "lucky_6")[0] == "11.6985%"
    assert [step.text for step in studio.draft.earlier] == draft["undo"]


def test_full_storage_is_said_and_a_damaged_design_is_passed_over():
    storage = FakeStorage()
    Store(storage).create(Kind.DESIGN, "Damaged", {"text": 1})
    studio = fill(open_studio(storage=storage), decks="6")
    assert studio.game.name == "My Baccarat"
    storage.full = True
    assert "download the file to keep it" in markup(fill(studio, decks="4"))
    assert not studio.store.saving


def test_an_upload_opens_as_editors_save_it_and_names_stay_text():
    studio, text = open_studio(), GAMES["super_pan9"].source.replace("Main", "<img src=x>")
    studio.upload("a.toml", text.replace("\n", "\r\n"))
    assert figures(settled(studio), "main")[0] == "1.1464%"
    assert "<img" not in markup(studio)
    studio.upload("b.toml", "# Café".encode("latin-1").decode(errors="replace"))
    assert ("not UTF-8" in studio.message, studio.draft.text) == (True, text)


@pytest.mark.parametrize("cards", [2, 3])
def test_every_choice_of_the_picker_is_a_condition_that_reads_back(cards):
    sides = Sides("Player", "Banker", cards)
    for event in events(sides):
        offered = details(event, sides)
        every = list(product(*offered.values()))
        for values in Random(event).sample(every, min(60, len(every))):
            picked = Picked(event, **dict(zip(offered, values, strict=True))).fitted(sides)
            assert parse_condition(picked.condition, RANKS, cards).text == picked.condition
            assert recognise(picked.condition, sides) == picked
    assert recognise("margin > 0 and dealer.score == 6", sides) is None


@pytest.mark.parametrize("seed", range(12))
def test_every_row_that_can_apply_has_examples_that_it_settles(seed):
    text = random_game(seed)[0]
    studio = fill(open_studio("ez9"), text=text)
    plain = PlainGame(text)
    for key, bet in analyze(read_game(text)).bets.items():
        studio.press("bet", key)
        for line in bet.outcomes[:-1]:
            examples = settled(studio).figures.appraisal["examples"][key].get(line.key, ())
            assert bool(examples) == bool(line.combinations)
            for hands in examples:
                assert plain.rows(*map(parse_cards, hands))[key] == line.key


@pytest.mark.parametrize("game", ["ez9", "pan9"])
def test_any_run_of_presses_leaves_a_page_that_renders_and_can_be_undone(game):
    random, studio = Random(game), open_studio(game)
    first, texts = studio.draft.text, ["", "3", "jackpot", 'a"b', "player.drew", "<b>", "9 for 1"]
    for _ in range(70):
        shown = unescape(markup(studio))
        buttons = re.findall(
            r'<button(?![^>]* disabled)[^>]*"studio.([\w-]+)"(?: data-value="(.*?)")?', shown
        )
        edits = [b for b in buttons if b[0].endswith(("row", "bet"))]
        fields = re.findall(r'<input[^>]* name="(?!upload|search)(.*?)"', shown)
        menus = re.findall(r'<select[^>]* name="(?!start)(.*?)"[^>]*>(.*?)</select>', shown)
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


def test_a_visit_to_the_lab_loses_neither_the_files_comments_nor_its_client():
    studio = fill(open_studio(), client="The Grand")
    text = fill(studio, text=f"# Second draft\n{studio.draft.text}").draft.text
    link = setup_pairs(studio.setup)
    assert "Grand" not in read_setup(link).game.source
    studio.take_changes(read_setup(link))
    assert studio.draft.text == text
    studio.take_changes(read_setup(link | {"decks": "6", "pays": "tie.tie:9"}))
    assert ("# Second draft" in studio.draft.text, studio.members["client"]) == (True, "The Grand")
    assert (studio.game.default_decks, str(studio.game.bet["tie"].rows[0].pay)) == (6, "9 to 1")
