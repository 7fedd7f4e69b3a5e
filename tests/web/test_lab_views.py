"""Every figure of the Lab, read back from its pages and exports, against values found elsewhere."""

import json
import re
from math import comb, log, sqrt

import pytest

import pannine
from lab_pages import (
    OWN_GAME,
    SITE,
    exported,
    figure,
    in_file,
    link_in,
    markup,
    on_page,
    opened,
    plain,
    run,
    shows,
    tagged,
    words,
    worked_out,
)
from pannine.cli import main
from pannine.links.setups import game_pairs, read_pairs, write_pairs
from pannine.links.tables import read_link
from pannine.modes.training import Training
from pannine.rules.cards import spell
from pannine.rules.games import GAMES
from pannine.rules.loading import read_game
from pannine.studies.evening import outlook
from pannine.web.lab import shell
from pannine.web.lab.parts import PARTS
from pannine.web.lab.parts.tracker import ShoeKeys
from pannine.web.worker import jobs

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]
SIMPLE = "tags=0,1,1,1,1,1,0,0,-1,-1&trigger=5"
KNOWN_EDGES = {
    "ez9": {"Main": "2.8514%"},
    "super_pan9": {"Main": "1.1464%"},
    "baccarat": {
        "Player": "1.2351%",
        "Banker": "1.0579%",
        "Tie": "14.3596%",
        "Banker Pair": "10.3614%",
        "Player Bonus": "2.6517%",
        "Banker Bonus": "9.3731%",
    },
    "ez_baccarat": {"Banker": "1.0183%", "Dragon 7": "7.6113%", "Panda 8": "10.1876%"},
}


def link_of(lab):
    (link,) = (row[1] for row in exported(lab) if row[:1] == ["Link"])
    assert link.startswith(f"{SITE}#lab=")
    return link.removeprefix(SITE)


@pytest.mark.parametrize("key", GAMES)
def test_returns_has_the_known_edges_and_each_figure_follows_from_its_combinations(key):
    lab = opened(f"#lab=returns&game={key}")
    page, file = on_page(lab, "The bets side"), in_file(lab, "The bets side")
    for name, edge in KNOWN_EDGES.get(key, {}).items():
        assert page[name]["House edge"] == edge
    for bet_key, exact in pannine.analyze(key).bets.items():
        lines, shown = in_file(lab, f"{exact.name}, line"), on_page(lab, f"{exact.name}, line")
        total = int(lines.pop("Total")["Combinations"])
        rows = [(float(r["Net per unit"]), int(r["Combinations"]) / total) for r in lines.values()]
        ev = sum(net * chance for net, chance in rows)
        assert (ev, sum(chance for _, chance in rows)) == pytest.approx((exact.ev, 1))
        for (net, chance), outcome in zip(rows, exact.outcomes, strict=True):
            line = shown[outcome.name]
            pays = outcome.pays_text.replace("jackpot", "$2,000")
            assert lines[outcome.name]["Pays"] == pays
            assert line["Pays"] == pays.replace("19 to 20", "1 to 1 less 5%")
            assert figure(line["Combinations"]) == float(outcome.combinations)
            assert shows(line["Probability"], chance)
            assert shows(line["Return"], net * chance)
        expected = {
            "Return": 1 + ev,
            "House edge": -ev,
            "Hit rate": sum(chance for net, chance in rows if net > 0),
            "Standard deviation": sqrt(sum(net**2 * chance for net, chance in rows) - ev**2),
        }
        for heading, value in expected.items():
            assert shows(page[exact.name][heading], value)
            assert float(file[exact.name][heading]) == pytest.approx(value)
        assert shows(tagged(lab, f"lab-edge-{bet_key}"), -ev)
        assert f"{exact.name} ${100 * (1 + ev):.2f}" in tagged(lab, "lab-answer")
    for bar in re.findall('class="lab-split".*?</ul>', markup(lab)):
        assert sum(map(figure, re.findall("<b>(.*?)</b>", bar))) == pytest.approx(100, abs=0.04)


def test_only_a_bet_that_favours_the_player_is_flagged_and_loses_its_published_edge():
    standard, generous = (words(opened(f"#lab=returns&game=pan9&pays=tie.tie:{n}")) for n in (7, 8))
    assert "favours the player" not in standard
    assert "Published: 10.51%" in standard
    assert "Tie favours the player by 0.67%." in generous
    assert "Published: 10.51%" not in generous
    assert "Published: 2.05%" in generous


def test_perfect_play_is_spelled_out():
    lab = opened("#lab=returns&game=pan9&strategy=perfect&stake.tie=0&stake.dragon=0")
    assert "With $5 on Ante, perfect play stands on A-4 and 2-3." in words(lab)


def test_a_figure_that_needs_suits_is_withheld_and_the_rest_are_exact():
    lab = opened("#lab=returns&game=ez9&seen=K,5,3")
    assert tagged(lab, "lab-edge-triple_match") is None
    assert "Triple Match is left out. It depends on suits" in words(lab)
    exact = pannine.analyze("ez9", seen="Ks 5h 3d").bets["main"]
    assert shows(on_page(lab, "The bets side")["Main"]["House edge"], -exact.ev)


def test_the_jackpots_figures_follow_from_counting_triples():
    lab = opened("#lab=jackpot&game=ez9&stake.main=10&jackpot=3000")
    hands, suited, colour = comb(432, 3), 36 * comb(12, 3), 18 * comb(24, 3)
    hit = comb(12, 3) / hands
    fixed = (250 * 35 * 220 + 100 * (colour - suited) + 50 * (9 * comb(48, 3) - colour)) / hands
    cost = 10 * 0.02851437
    expected = {
        "Return from fixed pays": fixed,
        "Return from the jackpot’s reset": 2_000 * hit,
        "Return from contributions": 0.05,
        "Long-run return": fixed + 2_000 * hit + 0.05,
        "Average win": 5_032.67,
        "Break-even jackpot": 11_845.27,
    }
    page, file = on_page(lab, "The jackpot in"), in_file(lab, "The jackpot in")
    for measure, value in expected.items():
        assert shows(page[measure]["Ours"], value)
        assert float(file[measure]["Ours"]) == pytest.approx(value, rel=1e-6)
    together = (1 + cost - fixed) / hit
    assert figure(page["Break-even with the $10 Main bet"]["Ours"]) == pytest.approx(
        together, abs=1
    )
    assert shows(page["Jackpots that get that far"]["Ours"], (1 - hit) ** (20 * (together - 2_000)))
    assert page["Chance of the jackpot"]["Ours"] == "1 in 60,653"
    for amount, row in on_page(lab, "Return by jackpot").items():
        assert shows(row["Exact"], fixed + hit * figure(amount))
        assert shows(row["Formula"], 0.8047 + 0.0165 * figure(amount) / 1_000)
        after = figure(row["After the $10 Main bet"])
        assert after == pytest.approx(fixed + hit * figure(amount) - cost, abs=1e-5)
    assert "from a jackpot of $11,845.27" in tagged(lab, "lab-answer")
    assert "At $3,000 it returns 85.42%" in tagged(lab, "lab-answer")
    assert "This shoe: 80.4706% + 1.6487% × jackpot" in words(lab)
    assert "cannot be dealt" in words(opened("#lab=jackpot&game=ez9&decks=2"))


def test_at_break_even_the_formulas_last_digit_is_explained_wherever_it_is_shown():
    lab = opened("#lab=jackpot&game=ez9&jackpot=11845.27")
    row = on_page(lab, "Return by jackpot")["$11,845.27"]
    assert (row["Exact"], row["Formula"]) == ("100.0000%", "100.01%")
    printed = repr(pannine.analyze("ez9", jackpot="11845.27"))
    assert "80.47% + 1.65% × 11.84527 thousand = 100.01%" in printed
    assert all("two terms are rounded" in text for text in (words(lab), printed))


def test_the_effects_of_removal_are_the_change_in_the_exact_odds():
    lab = opened("#lab=counting&game=ez9&seen=3d")
    before = pannine.analyze("ez9", seen="3d").bets
    for rank, suit, symbol in (("3", "d", "♦"), ("3", "s", "♠"), ("K", "h", "♥")):
        after = pannine.analyze("ez9", seen=f"3d {rank}{suit}").bets
        by_suit = on_page(lab, "Effects of removal on Triple Match")[rank][symbol]
        assert shows(by_suit, after["triple_match"].ev - before["triple_match"].ev)
        assert ["Card", "Main"] in exported(lab)
        change = next(row[1] for row in exported(lab) if row[:1] == [rank])
        assert float(change) == pytest.approx(after["main"].ev - before["main"].ev)


@pytest.fixture(scope="module")
def dragon():
    return worked_out(f"#lab=counting&game=pan9&stake.ante=10&wager=200&pace=80&risk=2&{SIMPLE}")


def test_countings_page_has_the_figures_of_the_command_and_the_money_follows(dragon):
    report = pannine.find_count("pan9", "dragon", tags=(0, 1, 1, 1, 1, 1, 0, 0, -1, -1), trigger=5)
    page, file = on_page(dragon, "Counting Dragon"), in_file(dragon, "Counting Dragon")
    cost = -80 * 10 * pannine.analyze("pan9").bets["ante"].ev
    for column, counter in (("Level 1", report.count), ("Perfect", report.perfect)):
        hourly = 200 * counter.gain * 0.8 - cost
        deviation = float(file["Standard deviation of an hour"][column])
        expected = {
            "Rounds bet": counter.share,
            "Edge when betting": counter.edge,
            "Units per 100 rounds": counter.gain,
            "An hour, after costs": hourly,
            "Bankroll": deviation**2 * log(50) / (2 * hourly),
        }
        for measure, value in expected.items():
            assert shows(page[measure][column], value)
            ends = [float(file[measure][column + end]) for end in (", 95% low", "", ", 95% high")]
            assert ends[0] < ends[1] < ends[2]
            assert ends[1] == pytest.approx(value)
    share = report.count.gain / report.perfect.gain
    assert shows(page["Share of a perfect counter’s gain"]["Level 1"], share)
    assert shows(page["Betting correlation"]["Level 1"], report.count.correlation)
    hourly = f"${200 * report.count.gain * 0.8 - cost:.2f}"
    assert tagged(dragon, "lab-answer") == (
        "Yes, assuming $10 on Ante in every round. Staking $200 on Dragon when it is good, "
        f"this count makes about {hourly} an hour in all."
    )
    assert f"Result an hour+{hourly}" in words(dragon)
    assert f"after ${float(cost):.2f} lost on every round’s stakes and on fees" in words(dragon)
    by_cut = in_file(dragon, "Units per 100 rounds, by cut")
    assert {
        int(cut): float(row["This count"]) for cut, row in by_cut.items()
    } == report.count.by_cut
    by_count = in_file(dragon, "By true count")
    assert float(by_count["7"]["Player’s edge"]) == report.count.by_true_count[7]


def test_the_pocket_card_and_the_trainers_link_carry_the_count(dragon):
    card = plain(re.search('data-testid="pocket-card">(.*?)</dl>', markup(dragon))[1])
    assert card == "Dragon at +5 Pan N9ne · 8-deck shoe+1 2 3 4 5 6 0 A 7 8 -1 9 10 J Q K "
    link = link_in(dragon, "Train at the table")
    table = read_link(link).open("seed")
    assert table.mode(Training).counted == ("dragon", (0, *[1] * 5, 0, 0, -1, -1), 5)
    assert read_pairs(link)["wager"] == "200"


def test_the_survey_and_the_dealt_check_stand_beside_the_finders_figures():
    lab = worked_out(f"#lab=counting&game=pan9&decks=1&samples=4000&shoes=300&{SIMPLE}")
    run(lab, "survey")
    run(lab, "dealing")
    own = on_page(lab, "Counting Dragon")["Units per 100 rounds"]
    survey, dealt = on_page(lab, "A perfect counter on"), on_page(lab, "300 shoes dealt")
    assert figure(survey["Dragon"]["Units per 100"]) == pytest.approx(figure(own["Perfect"]), 0.2)
    assert figure(survey["Ante"]["An hour, after costs"]) < 0
    assert dealt["Units per 100 rounds"]["Finder"] == own["Level 1"]
    assert figure(dealt["Units per 100 rounds"]["Dealt"]) == pytest.approx(0.29, abs=0.15)
    lab.study.form.enter({"trigger": "6"})
    assert "shoes dealt" not in words(lab)


def test_counting_gives_no_verdict_until_it_has_one_and_then_counts_the_required_bet(monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_MESSAGES", 0)
    lab = opened("#lab=counting&game=ez9&jackpot=12000&bet=triple_match&samples=8000")
    job, messages = lab.study.start("counting"), []
    jobs.run(job.request, messages.append)
    for message in messages[::5]:
        assert tagged(lab, "lab-answer").startswith("Working out")
        job.hear(message)
    job.hear(messages[-1])
    assert tagged(lab, "lab-answer").startswith(
        "No, assuming $5 on Main in every round. Staking $1 on Triple Match"
    )
    assert "Ten tags do not serve" in tagged(lab, "lab-answer")


def test_an_evening_of_one_bet_is_a_walk_of_wins_and_losses():
    lab = worked_out("#lab=evening&game=baccarat&stake.banker=0&stake.tie=10&bankroll=20&evening=3")
    tie = (1 - 0.143596) / 9
    broke = (1 - tie) ** 2
    expected = {"Finish ahead": 1 - broke, "Go broke": broke, "Average rounds played": 3 - broke}
    expected["Average result"] = -1.43596 * (3 - broke)
    page, file = on_page(lab, "The evening"), in_file(lab, "The evening")
    for measure, value in expected.items():
        assert shows(page[measure]["Value"], value)
        assert float(file[measure]["Value"]) == pytest.approx(value, rel=1e-5)
    ends = [row["End at or below"] for row in on_page(lab, "From bad luck").values()]
    assert ends == [*["-$20"] * 5, "+$60", "+$150"]
    assert tagged(lab, "lab-answer").endswith(
        f"ahead on {1 - broke:.2%} of evenings and broke on {broke:.2%}, and on average $3.13 down."
    )
    assert float(in_file(lab, "Distribution")["-30"]["Chance"]) == pytest.approx(broke, rel=1e-5)


def test_a_simulations_figures_are_the_commands_and_follow_from_its_events(capsys):
    lab = worked_out("#lab=simulation&game=ez_baccarat&rounds=3000&seed=monday&bet=panda8")
    main(["simulate", "ez_baccarat", "--rounds", "3000", "--seed", "monday", "--json"])
    printed = json.loads(capsys.readouterr().out)
    events = on_page(lab, "Panda 8, event")
    wins, hit = figure(next(iter(events.values()))["Dealt"]), (1 - 0.101876) / 26
    mean, error = 26 * wins / 3_000 - 1, 26 * sqrt(hit * (1 - hit) / 3_000)
    assert mean == pytest.approx(printed["bets"]["panda8"]["mean"])
    assert shows(next(iter(events.values()))["Expected"], 3_000 * hit)
    row = on_page(lab, f"Average result over 3,000 rounds from {printed['shoes']} shoes")["Panda 8"]
    expected = {"Dealt": mean, "Exact": -0.101876, "Standard error": error}
    expected["Errors apart"] = (mean + 0.101876) / error
    for heading, value in expected.items():
        assert shows(row[heading], value)
        saved = in_file(lab, "Average result")["Panda 8"][heading]
        assert float(saved) == pytest.approx(value, rel=1e-4)
    assert f"Panda 8 averaged {mean:+.2%} against an exact -10.19%" in tagged(lab, "lab-answer")


def test_the_tracker_follows_each_press_and_says_when_a_bet_turns():
    lab = opened(f"#lab=tracker&game=pan9&decks=1&{SIMPLE}")
    assert tagged(lab, "lab-answer") == "No bet favours the player."
    keys = ShoeKeys()
    for key, code in (("k", "KeyK"), ("é", "Digit2"), ("9", "Numpad9"), ("Backspace", "")):
        keys.press(lab, key, code, 0)
    for rank in "3346265":
        lab.press("remove", rank)
    lab = opened(lab.link)
    exact = pannine.analyze("pan9", decks=1, seen="Ks 2s 3s 3h 4s 6s 2h 6h 5s").bets
    assert all(shows(tagged(lab, f"lab-edge-{key}"), -bet.ev) for key, bet in exact.items())
    favours = f"Dragon favours the player by {float(exact['dragon'].ev):.2%}."
    assert tagged(lab, "lab-answer") == favours
    assert (tagged(lab, "lab-running"), tagged(lab, "lab-true")) == ("+7", "+8.5")  # 7 * 52 / 43
    assert "9 seen, 43 cards unseen" in words(lab)
    assert tagged(lab, "tracker-seen") == "9"
    assert in_file(lab, "Unseen")["3"]["Cards"] == "2"
    assert "illegal in many places" in words(lab)


@pytest.mark.parametrize("part", ["counting", "evening", "simulation"])
def test_a_result_for_earlier_settings_is_marked_and_exports_as_it_was(part):
    lab = worked_out(f"#lab={part}&game=pan9&decks=6&rounds=100&evening=5&samples=4000&{SIMPLE}")
    before = exported(lab)
    assert tagged(lab, "lab-stale") is None
    lab.study.form.enter({"decks": "2", "pay.tie.tie": "9"})
    assert "earlier settings (Pan N9ne · 6 decks" in tagged(lab, "lab-stale")
    assert tagged(lab, "lab-stale").endswith("Changed since: decks and pays.")
    assert exported(lab) == before == exported(worked_out(link_of(lab)))


@pytest.mark.parametrize(
    "link",
    [
        "#lab=simulation&game=pan9&rounds=1000&runs=1",
        "#lab=simulation&game=pan9&rounds=100&runs=9",
        "#lab=evening&game=pan9&evening=1000&evenings=500",
        f"#lab=counting&game=pan9&samples=12000&{SIMPLE}",
    ],
)
def test_a_cancelled_run_exports_a_link_that_gives_what_was_found(link, monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS_BETWEEN_MESSAGES", 0)
    monkeypatch.setattr(outlook.Chain, "steps", lambda *_: ())
    lab = opened(link)
    job, messages = lab.study.start(lab.part.key), []
    jobs.run(job.request, messages.append)
    for message in messages[: len(messages) // 2]:
        job.hear(message)
    lab.press("cancel", lab.part.key)
    job.hear(messages[-1])
    assert "Cancelled. What was found so far is kept." in words(lab)
    assert exported(lab) == exported(worked_out(link_of(lab))) != exported(worked_out(link))


def test_a_fields_range_is_told_only_when_it_is_broken():
    lab = opened("#lab=simulation&game=pan9")
    assert "1 to 100" not in words(lab)
    lab.study.form.enter({"decks": "0", "rounds": "0"})
    assert "Decks must be a whole number from 1 to 100, not “0”. “8” is still in use." in words(lab)
    assert words(lab).count("from 1 to 10,000,000") == 1


def test_a_users_text_is_neither_markup_nor_a_formula():
    lab = worked_out("#lab=simulation&rounds=10&seed=%3D1%2B<img%20src=x>1")
    lab.study.form.enter({"seen": "</textarea><img>"})
    assert "<img" not in markup(lab)
    assert ["Seed", "'=1+<img src=x>1"] in exported(lab)


SIX_KINGS = list(EZ9.deck * 2)
for king in [card for card in EZ9.deck if card.rank == "K"][:3] * 2:
    SIX_KINGS.remove(king)
TINY_GAME = """format = 1\nname = "Tiny"\nranks = "5"\ndecks = 1\ncards = 2\n[bets.b]\nname = "B"
rows = [{ key = "w", name = "W", when = "player.coloured", pays = "1 to 1" }]"""
OWN = write_pairs(game_pairs(read_game(OWN_GAME)))[1:]
TABLES = {
    **{key: f"game={key}&decks=1" for key in GAMES},
    "a designer's": OWN,
    "a designer's card bet": f"{OWN}&bet=flush&stake.flush=1&stake.twins=5",
    "ranks alone": f"{OWN}&bet=flush&stake.flush=1&seen=A,K",
    "four cards": write_pairs(game_pairs(read_game(TINY_GAME)))[1:],
    "six kings": f"game=ez9&decks=2&seen={spell(SIX_KINGS, ',')}",
    "seven cards": f"game=pan9&decks=1&strategy=perfect&seen={spell(PAN9.deck[7:], ',')}",
    "huge jackpot": "game=ez9&decks=3&jackpot=1000000000&reset=0&contribution=0&bet=triple_match",
    "huge pays": "game=ez9&decks=3&pays=main.win:1000000,triple_match.mixed:1000000&jackpot=0",
    "no pays": "game=pan9&decks=1&pays=ante.win:0,tie.tie:0&cut=5200&bet=tie&strategy=9",
    "no stakes": "game=baccarat&decks=1&stake.banker=0&cut=6",
}


@pytest.mark.parametrize("table", TABLES)
def test_every_part_answers_for_every_kind_of_table(table):
    for part in PARTS:
        lab = worked_out(f"#lab={part}&rounds=1&samples=4000&evening=3&{TABLES[table]}")
        assert (lab.notices, lab.study.form.problems) == ([], {})
        page = markup(lab)
        assert tagged(lab, "lab-answer")
        assert not re.search(
            r"\b(nan|inf|None(?! of)|[Mm]eters?)\b", page + (shell.export(lab, "") or "")
        )
        assert not re.search("<i>\\d|<b>yours", page)
