"""What is said on the felt: the dealer's call, the coach or the guide, and a button beside them."""

from pannine.play import calls
from pannine.play.coach import advise
from pannine.play.preferences import Preferences
from pannine.play.rounds import Round
from pannine.play.scenes import Scene, Step, face_up
from pannine.play.state import Act, Prompt
from pannine.play.sums import score_mark
from pannine.play.table import Table
from pannine.rules.facts import Action, Side
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.paint import Paint, present
from pannine.web.table.views.bank import bank_advice
from pannine.web.table.views.guide import guide_line
from pannine.web.table.views.jackpot import jackpot_news

_BIG_WIN, _HUGE_WIN = 3, 20  # times all that was staked
_UNBROKEN_DASH = "–\u2060"  # or a line would end in the middle of 0–5


def paint_talk(scene: Scene, table: Table, preferences: Preferences) -> Paint:
    """All that is said. `table` is ahead of moving cards, so it is consulted only at rest."""
    offer, net = _offer(scene, table, preferences), _net(scene)
    fates = calls.fates(scene.result) if scene.result else ""
    return {
        ("replay-mark", "text"): _replay_mark(scene),
        ("net", "text"): net,
        ("net", "hidden"): present(not net),
        ("felt", "data-result"): present(net),
        ("felt", "data-win"): size_of_win(scene.result),
        ("cause", "text"): _call(scene, table),
        ("fates", "text"): f" {fates}".rstrip(),
        ("advice", "text"): _aside(scene, table, preferences).replace("–", _UNBROKEN_DASH),
        ("guide", "text"): f" {_guide(scene, table, preferences)}".rstrip(),
        ("offer", "hidden"): present(not offer),
        ("offer", "data-action"): offer and offer.action,
        ("offer", "text"): offer.label if offer else "",
    }


def _net(scene: Scene) -> str:
    """The round's one number. A press on it gives the parts."""
    if not (scene.result and scene.result.wagered):
        return ""
    if (net := scene.result.net) > 0:
        return tr("Won {amount}", amount=dollars(net))
    return tr("Lost {amount}", amount=dollars(-net)) if net else tr("Even")


def size_of_win(result: Round | None) -> str | None:
    """`plain`, `big` or `huge`, by the net gain against the stakes; None unless there was one."""
    if not (result and result.net > 0):
        return None
    times = result.net / (result.bank.covered if result.bank else sum(result.stakes.values()))
    huge = result.won_jackpot or times >= _HUGE_WIN
    return "huge" if huge else "big" if times >= _BIG_WIN else "plain"


def _replay_mark(scene: Scene) -> str:
    return tr("Replay of round {number}", number=scene.replay_of) if scene.replay else ""


def _offer(scene: Scene, table: Table, preferences: Preferences) -> Prompt | None:
    if scene.replay:
        return Prompt("leave-replay", tr("Back to the table"))
    if scene.step is Step.BETTING and table.is_overstaked(table.seat):
        return Prompt("lower-bets", tr("Lower my bet"))
    if scene.state == "dealing":
        return None
    if table.prompt and not table.refusal(Act.DEAL):
        return table.prompt
    if scene.holds_bank and not (scene.paid or preferences.squeeze):
        return Prompt("squeeze", tr("Squeeze my cards"))
    if preferences.needs_guide(table) and not table.has_hand_to_watch:
        return Prompt("skip-guide", tr("Skip guide"))
    return Prompt("squeeze", tr("Try the squeeze")) if preferences.offers_squeeze(table) else None


def _call(scene: Scene, table: Table) -> str:
    game = scene.game
    if scene.result:
        return calls.cause(scene.result)
    if scene.paid:
        score = score_mark(game, Side.DEALER, face_up(scene.dealer))
        return tr(
            "{side} has {score}. You sat this round out.", side=tr(game.dealer.name), score=score
        )
    if scene.step is Step.BETTING:
        return _addressed(scene, _invitation(scene, table))
    if scene.step is not Step.DECIDING:
        return _commentary(scene)
    if scene.practice:
        return _addressed(scene, tr("Pick the cards that make your best score, then press Check."))
    return _addressed(
        scene, tr("You have {score}. Draw or stand?", score=game.score(face_up(scene.player)))
    )


def _addressed(scene: Scene, sentence: str) -> str:
    """Where friends pass one device round, a sentence begins with whose turn it is."""
    several = sum(seat.kind == "person" for seat in scene.seats) > 1
    return f"{scene.seat.label}: {sentence}" if several else sentence


def _invitation(scene: Scene, table: Table) -> str:
    if scene.holds_bank:
        return table.why_not_deal() or tr("You hold the bank: the dealer's cards are yours.")
    if scene.stakes or scene.seat.broke or table.refusal(Act.DEAL):
        return _why_stuck(table) or table.why_not_deal() or tr("Ready when you are: press Deal.")
    if table.has_hand_to_watch:
        return tr("Someone has shared a hand with you.")
    if scene.game.required_bets:
        return tr("Choose a chip, then press the {bet} spot.", bet=tr(scene.game.headline_bet.name))
    return tr("Choose a chip, then press a spot. Or deal a free round.")


def _commentary(scene: Scene) -> str:
    if scene.step is Step.SHUFFLE:
        return tr("Shuffling a new shoe…")
    if scene.step is Step.BURN:
        burned = len(scene.burn) - 1
        return trn("This card burns {n} more, unseen.", "This card burns {n} more, unseen.", burned)
    if scene.step is Step.CUT:
        return tr("The cut card is out: this is the shoe's last round.")
    return scene.rule or tr("No more bets.")


def _why_stuck(table: Table) -> str | None:
    """Why the seat being played cannot simply bet the same again."""
    if reason := table.refusal(Act.DEAL):
        return reason
    if table.is_broke(table.seat):
        return table.why_not_deal() or tr(
            "Your bankroll cannot cover the minimum bet, so you sit out."
        )
    return table.why_not_deal() if table.is_overstaked(table.seat) else None


def _aside(scene: Scene, table: Table, preferences: Preferences) -> str:
    if scene.step is not Step.BETTING or scene.replay:
        return _coaching(scene, table, preferences)
    stuck = _why_stuck(table) if scene.paid else None
    advice = stuck or bank_advice(scene, table) or _coaching(scene, table, preferences)
    return advice or jackpot_news(scene)


def _guide(scene: Scene, table: Table, preferences: Preferences) -> str:
    if scene.replay or not preferences.needs_guide(table):
        return ""
    has_the_floor = not (table.refusal(Act.STAKE) or _why_stuck(table) or scene.seat.bank)
    return guide_line(scene) if has_the_floor else ""


def _coaching(scene: Scene, table: Table, preferences: Preferences) -> str:
    game, mode, review = scene.game, preferences.coach_at(table), table.seat.review
    explained = scene.result and scene.player and not game.player.chooses
    if scene.result and explained and (reasons := calls.draw_reasons(scene.result)):
        return reasons
    if scene.replay:
        return ""
    scripted = table.refusal(Act.DEPART)
    if scene.result and review and not scripted and (mode != "off" or review.advice is None):
        return calls.verdict(review)
    if scene.step is not Step.DECIDING or scene.practice:
        return ""
    hand = face_up(scene.player)
    if scripted:
        draws = game.basic_action(hand) is Action.DRAW
        return (
            tr("The lesson is played by basic strategy: draw.")
            if draws
            else tr("The lesson is played by basic strategy: stand.")
        )
    if mode != "hint":
        return tr("Choose first, and the coach will mark it.") if mode == "quiz" else ""
    stakes = scene.stakes if scene.seat.staked else {}
    return calls.hint(advise(game, scene.decks, scene.unseen, hand, stakes, scene.jackpot))


def announcement(scene: Scene, talk: Paint) -> str:
    """What a screen reader says once the table is at rest. `talk` is from `paint_talk`."""
    said = [_replay_mark(scene)]
    for side in Side:
        if hand := face_up(scene.cards(side)):
            cards = ", ".join(card.name for card in hand)
            said.append(tr("{side} has {cards}.", side=tr(scene.game.side(side).name), cards=cards))
    said += [(talk[part, "text"] or "").strip() for part in ("cause", "fates", "advice", "guide")]
    if scene.result and scene.result.wagered and not scene.replay:
        money = {"net": signed_dollars(scene.result.net), "bankroll": dollars(scene.seat.bankroll)}
        said.append(tr("Net {net}. Bankroll {bankroll}.", **money))
    return " ".join(filter(None, said))
