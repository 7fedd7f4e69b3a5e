"""What is said on the felt: the dealer's call, the coach or the guide, and a button beside them."""

from pannine.play import calls
from pannine.play.coach import advise
from pannine.play.scenes import Scene, Step, face_up
from pannine.play.table import Table
from pannine.rules.facts import Side
from pannine.rules.language import tr, trn
from pannine.rules.money import dollars, signed_dollars
from pannine.web.kit.paint import Paint, present
from pannine.web.table.views.guide import guide_line

_BIG_WIN, _HUGE_WIN = 3, 20  # times all that was staked
_UNBROKEN_DASH = "–\u2060"  # or a line would end in the middle of 0–5


def paint_talk(scene: Scene, table: Table) -> Paint:
    """`table` is ahead of the cards while they move, so it is consulted only at rest."""
    action, label = _offer(scene, table)
    return {
        ("replay-mark", "text"): _replay_mark(scene),
        ("net", "text"): _net(scene),
        ("net", "hidden"): present(not _net(scene)),
        ("felt", "data-result"): present(_net(scene)),
        ("felt", "data-win"): _size_of_win(scene),
        ("cause", "text"): _call(scene, table),
        ("fates", "text"): f" {_fates(scene)}".rstrip(),
        ("advice", "text"): _aside(scene, table).replace("–", _UNBROKEN_DASH),
        ("guide", "text"): f" {_guide(scene, table)}".rstrip(),
        ("offer", "hidden"): present(not action),
        ("offer", "data-action"): action,
        ("offer", "text"): label,
    }


def _net(scene: Scene) -> str:
    """The round's one number. A press on it gives the parts."""
    if not (scene.result and scene.result.stakes):
        return ""
    if (net := scene.result.net) > 0:
        return tr("Won {amount}", amount=dollars(net))
    return tr("Lost {amount}", amount=dollars(-net)) if net else tr("Even")


def _size_of_win(scene: Scene) -> str | None:
    if not (scene.result and scene.result.net > 0):
        return None
    times = scene.result.net / sum(scene.result.stakes.values())
    huge = scene.result.won_jackpot or times >= _HUGE_WIN
    return "huge" if huge else "big" if times >= _BIG_WIN else "plain"


def _replay_mark(scene: Scene) -> str:
    return tr("Replay of round {number}", number=scene.replay_of) if scene.replay else ""


def _offer(scene: Scene, table: Table) -> tuple[str | None, str]:
    if scene.replay:
        return "leave-replay", tr("Back to the table")
    if scene.step is Step.BETTING and table.overstaked:
        return "lower-bets", tr("Lower my bet")
    if scene.state == "dealing":
        return None, ""
    if table.plan and table.plan.pairs().get("student") == "":
        return "open-student", tr("Join the class")
    if table.guided and not table.has_hand_to_watch:
        return "skip-guide", tr("Skip guide")
    if table.offers_squeeze:
        return "squeeze", tr("Try the squeeze")
    return None, ""


def _call(scene: Scene, table: Table) -> str:
    if scene.result:
        return calls.cause(scene.result)
    if scene.step is Step.BETTING:
        return _invitation(scene, table)
    if scene.step is not Step.DECIDING:
        return _commentary(scene)
    if scene.practice:
        return tr("Pick the cards that make your best score, then press Check.")
    return tr("You have {score}. Draw or stand?", score=scene.game.score(face_up(scene.player)))


def _fates(scene: Scene) -> str:
    return calls.fates(scene.result) if scene.result else ""


def _invitation(scene: Scene, table: Table) -> str:
    if scene.stakes or table.broke or table.day_is_over or table.plan:
        return table.why_not_deal() or tr("Ready when you are: press Deal.")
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


def _aside(scene: Scene, table: Table) -> str:
    between_rounds = scene.step is Step.BETTING and scene.result and not scene.replay
    if between_rounds and (table.overstaked or table.broke or table.plan):
        return table.why_not_deal() or ""
    return _coaching(scene, table)


def _guide(scene: Scene, table: Table) -> str:
    can_go_on = not (scene.replay or table.overstaked or table.broke or table.plan)
    return guide_line(scene) if table.guided and can_go_on else ""


def _coaching(scene: Scene, table: Table) -> str:
    game, mode, review = scene.game, table.coach, table.review
    if scene.result and not game.player.chooses and (reasons := calls.draw_reasons(scene.result)):
        return reasons
    if scene.replay:
        return ""
    if scene.result and review and (mode != "off" or review.advice is None):
        return calls.verdict(review)
    if scene.step is not Step.DECIDING or scene.practice or mode == "off":
        return ""
    if mode == "quiz":
        return tr("Choose first, and the coach will mark it.")
    hand = face_up(scene.player)
    return calls.hint(advise(game, scene.decks, scene.unseen, hand, scene.stakes, scene.jackpot))


def announcement(scene: Scene, talk: Paint) -> str:
    """What a screen reader says once the table is at rest. `talk` is from `paint_talk`."""
    said = [_replay_mark(scene)]
    for side in Side:
        if hand := face_up(scene.cards(side)):
            cards = ", ".join(card.name for card in hand)
            said.append(tr("{side} has {cards}.", side=tr(scene.game.side(side).name), cards=cards))
    said += [(talk[part, "text"] or "").strip() for part in ("cause", "fates", "advice", "guide")]
    if scene.result and scene.result.stakes and not scene.replay:
        money = {"net": signed_dollars(scene.result.net), "bankroll": dollars(scene.bankroll)}
        said.append(tr("Net {net}. Bankroll {bankroll}.", **money))
    return " ".join(filter(None, said))
