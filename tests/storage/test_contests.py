"""Results travel as links and gather in any order, and no replay goes unmarked."""

from itertools import permutations

import pytest

from drawing import words
from pannine.links.matches import card_room_link, match_link
from pannine.links.results import parse_results, spell_results
from pannine.links.setups import write_pairs
from pannine.links.tables import read_link
from pannine.modes.contest import Contest, Result
from pannine.play.preferences import Preferences
from pannine.rules.errors import InputError
from pannine.rules.games import GAMES
from pannine.rules.setup import Setup
from pannine.storage.contests import ContestRecords
from pannine.storage.person import Person
from pannine.storage.records import Kind
from pannine.storage.store import Store
from pannine.storage.tables import table_in
from pannine.web.dialogs.kept_views import kept_page
from pannine.web.dialogs.standings_views import result_message
from playing import FakeStorage, play_round

MATCH = "#game=pan9&seats=Ana,Bo,Cy&match=3&seed=friday"
DAY = "#game=baccarat&day=2027-01-31"


class Device:
    def __init__(self):
        self.store = Store(FakeStorage())
        self.person = Person(self.store, Preferences())

    def records(self, link):
        return ContestRecords(self.store, self.person, read_link(link))

    def play(self, link):
        """An attempt from start to end."""
        table, records = read_link(link).open(""), self.records(link)
        records.begin(table)
        while not table.mode(Contest).is_over(table):
            play_round(table)
        records.keep(table)
        return table

    def receive(self, link):
        records = self.records(link)
        if not records.latest():
            records.keep(read_link(link).open(""))
        records.gather(read_link(link).results)

    def standings(self, link):
        table = table_in(self.records(link).latest())
        return [(p.place, *p.result[:3]) for p in table.mode(Contest).standings(table)]


def test_three_results_meet_in_one_standing_in_any_order():
    net = Device().play(MATCH + "&seat=Ana").seat.totals.net
    events = [
        lambda device: device.play(MATCH + "&seat=1"),
        lambda device: device.receive(MATCH + "&result=Bo:500.00:1"),
        lambda device: device.receive(MATCH + "&result=Cy:500.00:1"),
        lambda device: device.receive(f"{MATCH}&result={spell_results([Result('Ana', net)])}"),
    ]
    for order in permutations(events):
        device = Device()
        for event in (*order, events[1]):
            event(device)
        assert device.standings(MATCH) == [
            (1, "Bo", 50_000, 1),
            (1, "Cy", 50_000, 1),
            (3, "Ana", net, 1),
        ]
        assert len(device.store.all(Kind.MATCH)) == 1


def test_a_day_keeps_every_named_friend_and_never_its_players_own_link():
    device = Device()
    table = device.play(DAY)
    (own,) = table.mode(Contest).own_results(table)
    device.person.note(names=["Me"])
    friends = [own._replace(name="Twin"), Result("Bo", -100_000), Result("Cy", 100_000, 2)]
    for result in (*friends, own, own._replace(name="Me"), *friends):
        device.receive(DAY + "&" + write_pairs({"result": spell_results([result])})[1:])
    device.receive(f"{DAY}&rival={'w' * 20}_{own.net}_{own.staked}_0_1")
    assert [line[:2] for line in device.standings(DAY)] == [
        (1, "Cy"),
        (2, ""),
        (2, "Twin"),
        (4, "Bo"),
    ]


@pytest.mark.parametrize("link", [DAY, MATCH + "&seat=2"])
def test_a_replay_is_marked_even_after_the_first_attempt_is_deleted(link):
    device = Device()
    device.play(link)
    kind = device.records(link).kind
    device.store.delete(device.records(link).latest().id)
    table = device.play(link)
    results = table.mode(Contest).own_results(table)
    assert [result.attempt for result in results] == [2]
    assert result_message(table, results).endswith("attempt 2")
    assert "attempt 2" in words(kept_page(device.store, kind, [], ""))
    third = device.play(link)
    assert table_in(device.records(link).latest()).modes == third.modes


@pytest.mark.parametrize("name", ["", "Ana María", "李:明", "<b>&x=1", "Dr. J.", "C++ 100%"])
def test_a_result_survives_its_link_and_a_chat_apps_punctuation(name):
    results = (Result(name, -1_250, 3, 40_000, 1), Result("Bo", 10**14))
    link = write_pairs({"game": "ez9", "day": "2027-01-31", "result": spell_results(results)})
    (first, second) = read_link(link + ").").results
    assert (first[1:], second) == (results[0][1:], results[1])
    assert first.name == name


def test_a_result_cut_short_is_refused_and_never_read_as_a_smaller_one():
    text = "Ana:1250.50:1"
    for length in range(1, len(text)):
        with pytest.raises(InputError, match="cut short"):
            parse_results(text[:length])
    with pytest.raises(InputError, match="“Dee” has no seat"):
        read_link(MATCH + "&result=Dee:1.00:1")


def test_a_match_without_a_seed_still_deals_everyone_the_same_cards():
    link = read_link("#game=pan9&seats=Ana,Bo&match=2&seat=1")
    assert play_round(link.open("one device")) == play_round(link.open("another"))


def test_a_match_is_made_from_typed_names():
    setup = Setup.usual(GAMES["pan9"])._replace(bank_fee=200)
    link = match_link(setup, " Ana，Bo ,", " 12", "s", fill=True)
    assert (link.seats, link.match, link.seed) == (("Ana", "Bo", *"*****"), 12, "s")
    for names, rounds, cause in [
        ("Ana Bo", "5", "commas"),
        ("Ana,ana", "5", "Two people"),
        ("Ana,Bo", "201", "200"),
    ]:
        with pytest.raises(InputError, match=cause):
            match_link(setup, names, rounds, "s", fill=False)


def test_a_card_rooms_table_has_its_seats_limits_and_fees():
    link = card_room_link(GAMES["ez9"])
    assert link == "#game=ez9&seats=You,*,*,*,*,*,*&limits=10,100&fee=1&bank=2"
    table = read_link(link).open("")
    assert (len(table.seats), table.setup.fee, table.bank_offered_to) == (7, 100, 0)
