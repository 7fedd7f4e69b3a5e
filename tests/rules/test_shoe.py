from collections import Counter
from hashlib import sha256

import pytest

from pannine.rules.cards import CARDS, spell
from pannine.rules.games import GAMES
from pannine.rules.shoe import Shoe, shoe_key

EZ9, PAN9 = GAMES["ez9"], GAMES["pan9"]


def whole(shoe):
    return [shoe.deal() for _ in range(shoe.left)]


@pytest.mark.parametrize(("game", "decks"), [(EZ9, 1), (EZ9, 12), (PAN9, 100)])
def test_a_shoe_deals_each_card_as_often_as_it_holds_it(game, decks):
    shoe = Shoe(game, decks, "key")
    assert Counter(whole(shoe)) == dict.fromkeys(game.deck, decks)
    with pytest.raises(IndexError):
        shoe.deal()


def test_the_shuffle_is_the_documented_one():
    stream = b"".join(sha256(f"key/{block}".encode()).digest() for block in range(20))
    words = (int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4))
    cards = list(PAN9.deck * 2)
    for here in range(len(cards)):
        bound = len(cards) - here
        there = here + next(w for w in words if w < 2**32 // bound * bound) % bound
        cards[here], cards[there] = cards[there], cards[here]
    assert whole(Shoe(PAN9, 2, "key")) == cards


def test_a_seeds_first_cards_are_pinned():
    assert spell(whole(Shoe(PAN9, 6, shoe_key("monday", PAN9, 1)))[:8]) == "Jd 7c 6s 7d 8d 2d Ts 7d"
    assert spell(whole(Shoe(EZ9, 12, shoe_key("monday", EZ9, 1)))[:8]) == "3c Jh 3s 3d Ah 3d 3s Js"


def test_every_card_is_equally_likely_in_every_position():
    shuffles, size = 3600, len(EZ9.deck)
    seen = Counter(pair for n in range(shuffles) for pair in enumerate(whole(Shoe(EZ9, 1, str(n)))))
    expected = shuffles / size
    cells = [(place, card) for place in range(size) for card in EZ9.deck]
    chi_square = sum((seen[cell] - expected) ** 2 / expected for cell in cells)
    mean = size * (size - 1)
    assert abs(chi_square - mean) < 4 * (2 * mean) ** 0.5


def test_taking_a_card_leaves_the_rest_in_order():
    order, shoe = whole(Shoe(PAN9, 1, "key")), Shoe(PAN9, 1, "key")
    assert shoe.take(CARDS["3d"]) == CARDS["3d"]
    order.remove(CARDS["3d"])
    assert shoe.deal(reserved=order[:1]) == order.pop(1)
    assert whole(shoe) == order
