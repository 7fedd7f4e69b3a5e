"""The modules of `pannine` that the browser gets in another form, to start sooner."""

from pannine.odds.ranking import higher_score_wins
from pannine.odds.road import road_of
from pannine.odds.selection import points_enumerator
from pannine.rules import built_in, catalogue_text
from pannine.rules.games import GAMES, OPENING_GAME
from sitebuild.project import Files


def replacements() -> Files:
    return {
        # The public API would bring in the whole Lab.
        "__init__.py": b"",
        "rules/built_in.py": built_in.compiled_source().encode(),
        "rules/catalogue_text.py": f"TEXT = {catalogue_text.TEXT!r}\n".encode(),
        "odds/ready_made.py": _opening_round().encode(),
    }


def _opening_round() -> str:
    bets = [bet for bet in (*OPENING_GAME.bets, road_of(OPENING_GAME)) if not bet.card_facts]
    enumerator = points_enumerator(OPENING_GAME.deal, bets)
    lanes, terms = enumerator.next_round_terms()
    ranking = [higher_score_wins(game) for game in GAMES.values()]
    return (
        "from pannine.rules.games import GAMES, OPENING_GAME\n"
        f"HIGHER_SCORE_WINS = dict(zip(GAMES.values(), {ranking!r}))\n"
        f"NEXT_ROUND = {{(OPENING_GAME.deal, {enumerator.keys!r}): "
        f"({lanes!r}, dict({tuple(terms.items())!r}))}}\n"
    )
