"""What can be done at a table. An action either happens whole, or raises and changes nothing."""

from pannine.odds.enumeration import tally_round
from pannine.play.coach import Decision, advise, pick_of
from pannine.play.game_state import GameState, shuffle
from pannine.play.house import BUY_IN, FREE_ROUNDS, MICRO, NotAllowedError, refuse
from pannine.play.open_round import OpenRound
from pannine.play.paying import pay
from pannine.play.pending_odds import pending_bets, ready_odds
from pannine.play.seat import Seat
from pannine.play.seating import place_simulated_bets, retire_short_shoe, why_too_many
from pannine.play.state import Act, TableState
from pannine.rules.bets import Stakes
from pannine.rules.cards import Card, Hand
from pannine.rules.deal import CardSlot
from pannine.rules.facts import Action, Side, points_of
from pannine.rules.games import GAMES, OPENING_GAME
from pannine.rules.language import tr
from pannine.rules.money import DOLLAR, dollars
from pannine.rules.sequence import action_taken
from pannine.rules.settlement import stakes_fault
from pannine.rules.setup import Setup


class Table(TableState):
    """The round's state machine. Chips and decisions are those of the seat being played."""

    @classmethod
    def new(
        cls,
        seed: str,
        game_key: str = OPENING_GAME.key,
        buy_in: int = BUY_IN,
    ) -> "Table":
        """A table of the built-in games with one seat, at which nothing has been played."""
        games = {key: GameState.new(Setup.usual(game), seed) for key, game in GAMES.items()}
        return cls(seed, games, game_key, [Seat(buy_in)], buy_in)

    # Between rounds

    def why_not_bet(self) -> str | None:
        """Why chips and settings cannot be touched just now; None if they can."""
        if not self.deciding:
            return None
        if self.game.player.chooses:
            return tr("Finish this hand first: draw or stand.")
        return tr("Finish this hand first: pick your best cards.")

    def play_seat(self, number: int) -> None:
        """Make a person's seat the one being played."""
        refuse(self.why_not_bet())
        if not self.seats[number].is_played_here:
            raise NotAllowedError(tr("That seat is not played on this device."))
        self.playing = number

    def add_chip(self, bet: str, chip: int) -> None:
        """Put a chip on a spot. A bet of a fixed size takes that size, whatever the chip."""
        spot = self.game.bet.get(bet)
        if spot and spot.minimum == spot.maximum:
            chip = spot.minimum
        self._restake({**self.seat.stakes, bet: self.seat.stakes.get(bet, 0) + chip})

    def double(self) -> None:
        """Double every bet that is not of a fixed size."""
        refuse(self.why_not_bet())
        bets, stakes = self.game.bet, self.seat.stakes
        doubled = {
            key: cents if bets[key].minimum == bets[key].maximum else 2 * cents
            for key, cents in stakes.items()
        }
        if doubled == stakes:
            raise NotAllowedError(tr("There is no bet to double."))
        self._restake(doubled)

    def clear(self) -> None:
        """Take every chip back."""
        self._restake({})

    def lower_bets(self) -> None:
        """Cut the standing bet down to what the bankroll covers. Side bets give way first."""
        game, stakes, funds = self.game, self.seat.stakes, self.seat.bankroll - self.setup.fee
        lowered = dict(game.least_stakes)
        for bet in sorted(game.bets, key=lambda bet: not bet.required):
            others = sum(cents for key, cents in lowered.items() if key != bet.key)
            cents = min(stakes.get(bet.key, 0), (funds - others) // DOLLAR * DOLLAR)
            if cents >= bet.minimum:
                lowered[bet.key] = cents
        self._restake(lowered)

    def undo(self) -> None:
        """Take back the last change to the chips."""
        refuse(self.why_not_bet() or self._why_banking())
        if not self.seat.undo:
            raise NotAllowedError(tr("There is nothing to undo."))
        self.seat.stakes = self.seat.undo.pop()

    @property
    def rebuy_size(self) -> int:
        """The fewest buy-ins that let the seat being played cover the minimum bet, in cents."""
        return -(-self.shortfall(self.seat) // self.buy_in) * self.buy_in

    def rebuy(self) -> None:
        """Add to a bankroll that cannot cover the minimum bet."""
        refuse(self.why_not_bet() or self.refusal(Act.REBUY))
        if not self.is_broke(self.seat):
            raise NotAllowedError(
                tr("A rebuy is for when the bankroll cannot cover the minimum bet.")
            )
        self.seat.totals.rebuys += self.rebuy_size // self.buy_in
        self.seat.bankroll += self.rebuy_size

    def take_bank(self) -> None:
        """Hold the bank in the coming round, in place of betting."""
        refuse(self.why_not_bet())
        if self.bank_offered_to != self.playing:
            raise NotAllowedError(tr("The bank is not offered to this seat."))
        if self.seat.bankroll < (self.setup.bank_fee or 0):
            raise NotAllowedError(tr("Your bankroll cannot cover the bank's fee."))
        self.bank_turn = self.bank_turn._replace(taken=True)
        self.result_on_view = False

    def pass_bank(self) -> None:
        """Give the bank back before the deal."""
        refuse(self.why_not_bet())
        self.bank_turn = self.bank_turn._replace(taken=False)

    def end_sitting(self) -> None:
        """Have everyone get up from the table. A seat's next round begins its next sitting."""
        refuse(self.why_not_bet())
        for seat in self.seats:
            seat.sitting.over = True

    def switch_game(self, key: str) -> None:
        """Move to another game. Each keeps its shoe, its jackpot and the chips left on it."""
        if key == self.game_key:
            return
        refuse(self.why_not_bet() or self.refusal(Act.CHANGE_GAME))
        refuse(why_too_many(self.games[key].setup, len(self.seats)))
        for seat in self.seats:
            seat.swap_chips(self.game_key, key)
        self.game_key, self.result_on_view = key, False
        self.pass_bank()
        retire_short_shoe(self)
        place_simulated_bets(self)

    def set_shoe(self, decks: int, cut: int, *, every_round: bool = False) -> None:
        """Change the decks, which takes a new shoe, or when the shoe is shuffled."""
        state, live = self.games[self.game_key], self.live
        setup = state.setup._replace(decks=decks, cut=cut, every_round=every_round)
        if setup == state.setup:
            return
        refuse(self.why_not_bet() or self.refusal(Act.CHANGE_SHOE))
        setup.check()
        refuse(why_too_many(setup, len(self.seats)))
        new_decks = setup.decks != state.setup.decks
        if new_decks and live.chosen:
            live.chosen.check(state.game, setup.decks, hands=self.most_hands)
        if new_decks or (live.rounds and setup.shuffles_at(live.shoe.left)):
            self.retire_shoe()
        state.setup = setup
        if new_decks:
            self._open_shoe(road="")
            state.live.chosen = live.chosen

    def end_shoe(self) -> None:
        """Retire the shoe early, so that it can be shared."""
        refuse(self.why_not_bet() or self.refusal(Act.END_SHOE))
        if self.live.retired or not self.live.rounds:
            raise NotAllowedError(tr("No round has been dealt from this shoe yet."))
        self.retire_shoe()

    def _restake(self, stakes: Stakes) -> None:
        refuse(self.why_not_bet() or stakes_fault(self.game, stakes, complete=False))
        refuse(self.refusal(Act.STAKE) or self._why_banking())
        refuse(self._why_unaffordable(self.seat, stakes))
        self.seat.restake(stakes)

    def _why_banking(self) -> str | None:
        holds_bank = self.bank_turn.taken and self.bank_turn.seat == self.playing
        return tr("You hold the bank, so you make no bet this round.") if holds_bank else None

    def _why_unaffordable(self, seat: Seat, stakes: Stakes) -> str | None:
        if self.cost(stakes) <= seat.bankroll:
            return None
        amounts = {"staked": dollars(sum(stakes.values())), "bankroll": dollars(seat.bankroll)}
        if self.setup.fee:
            return tr(
                "{staked} in bets and the fee are more than your bankroll of {bankroll}.", **amounts
            )
        return tr("{staked} in bets is more than your bankroll of {bankroll}.", **amounts)

    # Dealing

    def why_not_deal(self) -> str | None:
        """Why a round cannot start; None if it can. One with no required bet may be free."""
        if reason := self.refusal(Act.DEAL) or self.why_not_bet():
            return reason
        anyone_bets = any(map(self.next_stakes, self.seats))
        if self.bank_turn.taken and not anyone_bets:
            return tr("Nobody has bet, so the bank has nothing to cover.")
        # Someone who has not bet sits out, unless that would leave nobody to deal to.
        must_bet = not (anyone_bets or self.deals_every_seat) and bool(self.game.required_bets)
        if self.is_broke(self.seat) and (must_bet or self.next_stakes(self.seat)):
            return tr(
                "Your bankroll cannot cover the minimum bet: rebuy for {amount}.",
                amount=dollars(self.rebuy_size),
            )
        if must_bet:
            return stakes_fault(self.game, {})
        for seat in self.seats:
            if seat.is_played_here and (stakes := self.next_stakes(seat)):
                fault = stakes_fault(self.game, stakes) or self._why_unaffordable(seat, stakes)
                if fault:
                    return fault if seat is self.seat else f"{seat.label}: {fault}"
        return None

    def deal(self, *, practice: bool = False) -> None:
        """Take the stakes and deal, as far as the first person's decision if there is one.

        With `practice`, in a game where the best cards play, each person picks them in turn.
        """
        refuse(self.why_not_deal())
        self._begin(people_bet=True, picking=practice and self.game.best_cards)
        self._play_on()

    @property
    def deals_free_rounds(self) -> bool:
        """Whether several rounds can go by at once: nothing is required, decided or contested."""
        game = self.game
        waits = game.required_bets or game.player.chooses or self.has_hand_to_watch
        return not (waits or self.bank_turn.taken or self.refusal(Act.DEAL_SEVERAL))

    def deal_free_rounds(self) -> None:
        """Deal `FREE_ROUNDS` on which no person bets, or as many as the shoe has left."""
        refuse(self.why_not_bet())
        if not self.deals_free_rounds:
            raise NotAllowedError(tr("This table deals one round at a time."))
        for _ in range(FREE_ROUNDS):
            self._begin(people_bet=False)
            self._play_on()
            if self.live.retired and not self.setup.every_round:
                break

    def watch(self) -> None:
        """Deal the hand that a link has chosen, as it was played, with nothing staked on it."""
        refuse(self.why_not_bet())
        game, chosen = self.game, self.live.chosen
        if chosen is None:
            raise NotAllowedError(tr("There is no hand to watch."))
        self.pass_bank()
        self.playing = self.first_person
        self._begin(people_bet=False)
        self._play_on()
        if self.deciding:
            given = len(chosen.player) >= game.opening_cards
            self._act(action_taken(game, chosen.player) if given else game.basic_action(self.hand))
            self._play_on()

    # Deciding

    @property
    def hand(self) -> Hand:
        """The cards of the hand that waits for a decision."""
        assert self.open_round
        return self.open_round.hands[self.open_round.turn]

    def why_not_decide(self, action: Action) -> str | None:
        """Why the seat being played cannot draw, or cannot stand; None if it can."""
        if not self.game.player.chooses:
            return tr("There is no choice to draw or stand in {game}.", game=tr(self.game.name))
        if not self.deciding:
            return tr("Deal first: you draw or stand once your cards are up.")
        return None if action == self.game.basic_action(self.hand) else self.refusal(Act.DEPART)

    def decide(self, action: Action) -> None:
        """Draw or stand. The turn then moves on, and after the last the round is paid."""
        refuse(self.why_not_decide(action))
        assert self.open_round
        game, hand, action = self.game, self.hand, Action(action)
        stakes = self.open_round.stakes[self.playing]
        advice = advise(game, self.setup.decks, self.unseen(), hand, stakes, self.jackpot)
        self._note_decision(Decision(game, hand, stakes, action, advice))
        self._act(action)
        self._play_on()

    def pick(self, places: set[int]) -> None:
        """In practice, name the best cards. The hand plays at its best all the same."""
        if not (self.open_round and self.open_round.picking):
            raise NotAllowedError(tr("There is no hand to pick from."))
        game, stakes = self.game, self.open_round.stakes[self.playing]
        self._note_decision(Decision(game, self.hand, stakes, pick_of(game, places), None))
        self._act(None)
        self._play_on()

    def play_by_the_book(self) -> None:
        """Deal, or else take the waiting decision as basic strategy would."""
        if not self.deciding:
            self.deal()
        elif self.game.player.chooses:
            self.decide(self.game.basic_action(self.hand))
        else:
            self._act(None)
            self._play_on()

    def _note_decision(self, decision: Decision) -> None:
        self.seat.review = decision
        self.seat.accuracy.note(decision)
        self.seat.totals.regret += decision.regret

    # The round

    def _begin(self, *, people_bet: bool, picking: bool = False) -> None:
        state, game = self.games[self.game_key], self.game
        if state.live.retired:
            self._open_shoe(road=state.live.road if state.setup.every_round else "")
        stakes = {
            number: self.next_stakes(seat) if people_bet or seat.habit else {}
            for number, seat in enumerate(self.seats)
        }
        self._note_edges()
        for mode in self.modes:
            mode.before_round(self, stakes[self.playing])
        if not state.live.rounds:
            state.live.jackpot = state.jackpot
            state.live.burn_cards(game, self.most_hands)
        for seat, staked in zip(self.seats, stakes.values(), strict=True):
            seat.bankroll -= self.cost(staked)
            seat.undo, seat.review = [], None
        if self.bank_turn.taken:
            self.seats[self.bank_turn.seat].bankroll -= state.setup.bank_fee or 0
        state.jackpot += sum(map(game.contribution, stakes.values()))
        owners = self._owners(stakes, watching=not people_bet)
        if not self.shares_hands:
            stakes = {number: stakes[number] for number in owners}
        self.open_round = OpenRound(game, state.live.shoe.dealt, stakes, owners, picking)
        self.open_round.deal_opening(self._take)
        self.result_on_view = False

    def _owners(self, stakes: dict[int, Stakes], *, watching: bool) -> list[int]:
        """The seat that plays each of the coming round's hands."""
        if self.shares_hands:
            holder = self.bank_turn.seat if self.bank_turn.taken else None
            others = [number for number in stakes if number != holder]
            return [min(others, key=lambda number: not self.seats[number].is_played_here)]
        watcher = self.playing if watching else None
        return [
            n for n, staked in stakes.items() if staked or n == watcher or self.deals_every_seat
        ]

    def _note_edges(self) -> None:
        tally = tally_round(self.game, self.unseen())
        if not pending_bets(self.game, tally):
            priced = ready_odds(self.game, tally, self.jackpot).values()
            self.live.note_edges(tuple([round(odds.edge * MICRO) for odds in priced]))

    def _take(self, slot: CardSlot) -> Card:
        return self.live.take(slot, self._chosen_hand)

    @property
    def _chosen_hand(self) -> int:
        assert self.open_round
        return self.open_round.hand_number(self.first_person) if self.live.chosen else 0

    def _play_on(self) -> None:
        """Play the hands that need nobody's decision, and finish the round if none does."""
        dealt, game = self.open_round, self.game
        assert dealt
        while not dealt.all_have_acted:
            owner = dealt.owners[dealt.turn]
            seat, hand = self.seats[owner], dealt.hands[dealt.turn]
            # In a match, a hand on which nothing rides is left as it was dealt.
            idle = self.deals_every_seat and not (dealt.stakes[owner] or self.shares_hands)
            if seat.is_played_here and not idle and (game.player.chooses or dealt.picking):
                self.playing = owner
                return
            draws = game.draws(Side.PLAYER, points_of(hand), points_of(dealt.dealer))
            declined = idle and game.player.chooses
            self._act(Action.DRAW if draws and not declined else Action.STAND)
        self._finish(dealt)

    def _act(self, action: Action | None) -> None:
        dealt = self.open_round
        assert dealt
        slot = dealt.drawing_slot()
        if action is Action.DRAW:
            dealt.add(slot, self._take(slot))
        elif self.deals_every_seat and self.game.player.chooses:
            self.live.pass_over(slot, self._chosen_hand)
        dealt.turn += 1

    def _finish(self, dealt: OpenRound) -> None:
        game, live = self.game, self.live
        # The stakes were placed before the burn, so its card was among those that they were bet on.
        shown_burn = () if live.rounds else live.burn[:1]
        before = self.unseen().plus(shown_burn + dealt.seen_at_turn(len(dealt.hands)))
        if game.draws(Side.DEALER, points_of(dealt.hands[0]), points_of(dealt.dealer)):
            dealt.add(dealt.drawing_slot(), self._take(dealt.drawing_slot()))
        self.rounds += 1
        pay(self, dealt, before)

        results, first = self.results(self.rounds), self.first_person
        alone = len(self.seats) == 1 or (self.shares_hands and not self.bank_turn.taken)
        live.shareable = live.shareable and alone and not self.deals_every_seat
        on_road = results.get(first) or results[dealt.owners[0]]
        live.note_round(on_road.bead, results[first].net if first in results else 0)
        self.open_round, self.result_on_view = None, True
        if self.bank_offered_to is not None:
            self.bank_turn = self.bank_turn.after_round(len(self.seats))
        place_simulated_bets(self)
        for mode in self.modes:
            mode.after_round(self)
        if self.shuffles_at(live.shoe.left):
            self.retire_shoe()

    def _open_shoe(self, road: str) -> None:
        state = self.games[self.game_key]
        state.live = shuffle(state.game, state.setup.decks, self.seed, state.live.number + 1)
        state.live.road = road
        self.result_on_view = False
