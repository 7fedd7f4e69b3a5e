"""Pasting into the scorecard and a class, and what each then keeps on the device."""

import re
from random import Random

import pytest

from lab_pages import SITE, link_in, markup, opened, plain, run, tagged, words
from pannine.links.setups import read_pairs
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.web.lab import shell
from pannine.web.lab.road_marks import RoadMarks
from playing import FakeStorage

SCORECARD = "#lab=scorecard&game=baccarat"


def scored(results, storage=None, link=SCORECARD):
    lab = opened(link, storage)
    for winner in results:
        lab.press("result", winner)
    return lab


def kept(lab, key="results"):
    return sorted(read_pairs(record.body["link"]).get(key, "") for record in lab.store.all())


def on_view(lab):
    return lab.study.form.inputs.words["results"]


def choices(lab):
    buttons = re.findall(r'"lab.choose-\w+" data-value="(.*?)".*?>(.*?)</button>', markup(lab))
    return {plain(label): plain(value) for value, label in buttons}


@pytest.mark.parametrize(
    ("link", "part"),
    [
        ("#lab=tracker&game=baccarat&results=BBP", "scorecard"),
        ("#lab=tracker&game=baccarat&results=", "scorecard"),
        ("#lab=tracker&track=results", "scorecard"),
        ("#lab=tracker&game=baccarat&results=BBP&seen=K&track=cards", "tracker"),
        ("#lab=simulation&simulate=class", "class"),
        ("#lab=simulation&simulate=runs", "simulation"),
        ("#lab=jackpot", "jackpot"),
    ],
)
def test_a_released_link_opens_its_content_and_so_does_the_address_that_it_becomes(link, part):
    lab = opened(link)
    assert (lab.part.key, opened(lab.link).part.key, lab.notices) == (part, part, [])
    tabs = re.findall("<button.*?>(.*?)<", str(shell.results(lab)["lab-tabs"]))
    assert tabs == ["Odds", "My evening", "Counting", "Scorecard"]


def test_a_table_is_asked_about_and_one_press_takes_the_answer_back():
    lab = scored("PPT")
    lab.edit("results", "Hand,Side,Result\n1,Banker,Lose\n2,Player,Win\n3,-,-")
    assert (on_view(lab), list(choices(lab))) == ("PPT", ["Column 2, “Side” 2 results BP"])
    lab.press("choose-reading", "0")
    assert tagged(lab, "lab-read") == (
        "Column 2, “Side”: 2 results were read (Player 1, Banker 1, Tie 0). "
        "Left out: “Hand, Side, Result”, “3, -, -”, “Hand”, “Result”."
    )
    assert kept(lab) == ["BP", "PPT"]
    lab.press("take-back", "")
    assert (on_view(lab), kept(lab), lab.shoe.is_recorded) == ("PPT", ["PPT"], True)


def test_a_paste_that_only_adds_is_taken_back_too():
    lab = scored("PPT")
    lab.edit("results", "PPT BBB")
    assert kept(lab) == ["PPTBBB"]
    lab.press("take-back", "")
    assert kept(lab) == ["PPT"]


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_the_scorecard_opens_its_own_export(decimal_comma):
    export = shell.export(
        opened(f"{SCORECARD}&results=B(p)BTP(pb)P"), SITE, decimal_comma=decimal_comma
    )
    lab = scored("TT")
    lab.press("open-results", export)
    assert (on_view(lab), len(kept(lab))) == ("B(p)BTP(pb)P", 2)
    for text, cause in (("\n", "holds no results"), ("B" * 200_000, "at most 1,000")):
        lab.press("open-results", text)
        assert (on_view(lab), cause in words(lab)) == ("B(p)BTP(pb)P", True)


@pytest.mark.parametrize(
    ("keystrokes", "records"),
    [
        (["B", "BP", "BPP", "BPPB"], ["BBPTP", "BPPB"]),
        (["BBPT", "BBP", "BB", "B", "", "BTT"], ["BBPTP", "BTT"]),
        (["BBTP", "BTP", "BP"], ["BBPTP", "BP"]),
        (["BBPT", "BBP", "BB", "B", ""], ["BBPTP"]),
        (["BBPT", "BBPTB", "BBPTBB"], ["BBPTBB"]),
        (["BBTP", "BBBTP"], ["BBBTP"]),
    ],
)
def test_typing_over_a_kept_shoe_corrects_one_result_or_else_leaves_it_kept(keystrokes, records):
    lab = scored("BBPTP")
    for text in keystrokes:
        lab.edit("results", text)
    lab.leave_field()
    assert kept(lab) == records


def test_a_kept_shoe_stays_at_the_table_where_it_was_dealt():
    lab = scored("BP", link=f"{SCORECARD}&decks=6")
    lab.press("standard", "")
    assert (kept(lab, "decks"), "Kept as" in words(lab)) == (["6"], False)
    lab.press("result", "T")
    assert (kept(lab, "decks"), kept(lab)) == (["", "6"], ["BP", "BPT"])


def test_a_shoe_that_ends_in_a_pair_finds_its_record_after_a_reload():
    storage = FakeStorage()
    lab = scored("BP", storage)
    lab.press("pair", "b")
    lab.press("result", "B")
    assert kept(scored("T", storage, lab.link)) == ["BPB(b)T"]


def test_kept_is_said_only_of_what_is_stored():
    storage = FakeStorage()
    lab = scored("B", storage)
    assert "Kept as “Baccarat shoe”" in words(lab)
    storage.full = True
    lab.press("result", "P")
    assert ("Kept as" in words(lab), "Not kept" in words(lab)) == (False, True)


def test_a_bet_that_results_do_not_settle_is_never_swapped_for_another_unasked():
    for keys in ("bet=banker", "bet=player&follow=last"):
        lab = opened(f"#lab=tracker&game=ez_baccarat&results=BP&{keys}")
        assert tagged(lab, "scorecard-system") is None
        assert "Banker in EZ Baccarat is not one" in tagged(lab, "scorecard-unsettled")
    lab.press("replay-bet", "player")
    assert "A flat $5 on Player" in tagged(lab, "scorecard-system")


def test_a_replay_pays_the_fee_in_every_round():
    lab = opened(f"{SCORECARD}&results=PTB&bet=player&fee=1")
    assert "for a result of -$3." in tagged(lab, "scorecard-system")


def test_roads_and_a_replay_kept_up_press_by_press_equal_those_made_afresh():
    lab, marks, random = opened(f"{SCORECARD}&system=paroli"), RoadMarks(), Random(9)
    page = {}

    def each_mark(change):
        return re.findall("<i.*?</i>", change.added)

    for _ in range(80):
        lab.press(*random.choice([*(("result", w) for w in "BBPPT"), ("undo", ""), ("undo", "")]))
        for name, change in marks.changes(lab.shoe.results, lab.shoe.roads).items():
            page[name] = page.get(name, [])[: change.keep] + each_mark(change)
        said = tagged(lab, "scorecard-system")
    markup(opened(f"{SCORECARD}&system=paroli&results=TTTTTTT"))  # so that nothing is remembered
    afresh = opened(lab.link)
    whole = RoadMarks().changes(afresh.shoe.results, afresh.shoe.roads)
    assert page == {name: each_mark(change) for name, change in whole.items()}
    assert (len(page["bead"]) > 20, tagged(afresh, "scorecard-system")) == (True, said)


def test_a_class_is_kept_with_its_list_which_no_link_holds():
    storage = FakeStorage()
    lab = opened("#lab=class&game=baccarat&decks=6", storage)
    lab.edit("students", "Student\nOkafor, Ada\nNg, Ben")
    link = link_in(lab, "Try it as a student")
    assert "Okafor" not in lab.link + link + str(lab.store.all()[0].body["link"])
    lab.press("part", "returns")
    lab.edit("decks", "2")
    lab.press("part", "class")
    (record,) = Store(storage).all(Kind.CLASS)
    reopened = (
        lab.link,
        "#lab=class",
        "#lab=class&game=baccarat",
        f"#lab=class&record={record.id}",
    )
    for again in (lab, *(opened(each, storage) for each in reopened)):
        assert link_in(again, "Try it as a student") == link
        assert tagged(again, "students") == "Okafor, AdaNg, Ben"
        assert tagged(again, "lab-read").endswith("Left out: “Student”.")
    lab.press("new-class", "")
    assert link_in(lab, "Try it as a student") != link
    assert len(Store(storage).all(Kind.CLASS)) == 2


def test_a_released_class_link_keeps_its_cards_and_its_students():
    lab = opened("#lab=simulation&simulate=class&game=pan9&students=Ana,Ben&seed=4b")
    assert read_pairs(link_in(lab, "Try it as a student"))["seed"] == "4b"
    assert (tagged(lab, "students"), "Ana" in lab.link) == ("AnaBen", False)


def test_a_registers_column_is_chosen_and_a_student_is_dropped_and_put_back():
    lab = opened("#lab=class")
    lab.edit("students", "No.\tName\n1\tPeriod 2\n2\tAna\n3\tBen")
    lab.press("choose-column", choices(lab)["Column 2 3 students Period 2, Ana, Ben"])
    lab.press("drop-student", "0")
    assert tagged(lab, "students") == "AnaBen"
    lab.press("take-back", "")
    assert tagged(lab, "students") == "Period 2AnaBen"


def test_the_results_of_a_class_wait_until_the_teacher_asks():
    lab = opened("#lab=class&students=1")
    assert lab.part.starts(lab) == ()
    lab.press("reveal", "")
    run(lab, *lab.part.starts(lab))
    assert tagged(lab, "class-results")
    lab.press("reveal", "")
    assert (tagged(lab, "class-results"), shell.export(lab, SITE)) == (None, None)


TEXTS = ["", "0", "6", "25", "BBP", "PT,B\nB,P", "Side\nB\nP", "K 5", "Ana\nBen", "1\tAna\n2\tBen"]


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_presses_renders_and_what_is_called_kept_reopens_as_it_is(seed):
    random, storage = Random(seed), FakeStorage()
    lab = opened(random.choice([SCORECARD, "#lab=class&game=pan9", "#lab=tracker"]), storage)
    for _ in range(60):
        page = markup(lab).partition('id="lab-table"')[0]
        tools = "share|print|export"
        buttons = re.findall(rf'"lab\.(?!{tools})([\w-]+)"(?: data-value="(.*?)")?', page)
        fields = re.findall(r'<(?:input|textarea)[^>]* name="(?!file)(.*?)"', page)
        match random.randrange(8):
            case 0:
                lab.follow({"lab": random.choice(["scorecard", "tracker", "class"])})
            case 1:
                lab.press(*random.choice([("standard", ""), ("game", "baccarat"), ("game", "ez9")]))
            case 2 | 3:
                lab.edit(random.choice([*fields, "decks"]), random.choice(TEXTS))
            case _:
                lab.press(*map(plain, random.choice(buttons)))
        if "Kept as" in markup(lab):
            record = lab.kept_class.record if lab.part.key == "class" else lab.shoe.record
            again = opened(f"#lab={lab.part.key}&record={record.id}", storage)
            for name in ("code", "students") if lab.part.key == "class" else ("seen", "results"):
                assert again.study.form.inputs.words[name] == lab.study.form.inputs.words[name]
            assert again.study.form.setup == lab.study.form.setup
