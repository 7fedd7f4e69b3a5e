"""The modules of `pannine` that the browser gets in another form, to start sooner."""

from pannine.odds.points import next_round_terms
from pannine.rules import built_in, catalogue_text
from pannine.rules.games import OPENING_GAME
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
    outcomes, terms = next_round_terms(OPENING_GAME)
    rows = ", ".join(f"(*{tuple(keys)!r}, Winner({str(mark)!r}))" for *keys, mark in outcomes)
    return (
        "from pannine.rules.facts import Winner\n"
        "from pannine.rules.games import OPENING_GAME\n"
        f"NEXT_ROUND = {{OPENING_GAME: ([{rows}], dict({tuple(terms.items())!r}))}}\n"
    )
