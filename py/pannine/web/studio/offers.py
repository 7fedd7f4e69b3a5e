"""The catalogue's side bets, offered in place of a blank bet."""

import htpy as h

from pannine.rules.catalogue import CATALOGUE
from pannine.rules.normalise import loosely
from pannine.web.kit.widgets import button, note
from pannine.web.studio.state import SEARCH, Studio
from pannine.web.studio.widgets import FIELDS


def offers(studio: Studio) -> h.Node:
    """The list of side bets, each with its rule and its edge in this game."""
    members, edges, job = studio.members, studio.offers, studio.pricing
    if not (members and studio.offering):
        return None
    if edges is not None:
        taken = {loosely(str(b.get("name", key))) for key, b in members["bets"].items()}
        found = [
            bet
            for key, bet in CATALOGUE.items()
            if key in edges
            and not (key in members["bets"] or loosely(bet.name) in taken)
            and loosely(studio.search) in loosely(f"{bet.name} {bet.rule}")
        ]
        lines = [
            h.li[
                button(bet.name, "studio.take-bet", bet.key),
                h.b[f"House edge {edges[bet.key]}"],
                h.small[bet.rule],
            ]
            for bet in found
        ]
        listed: h.Node = h.ul[lines] if lines else note("No bet that this game can deal fits that.")
    elif job and job.failure:
        listed = h.p(".problem")[f"They could not be priced. {job.failure}"]
    else:
        listed = note(
            "Pricing them in this game…" if studio.game else "Mend the mistake to see them."
        )
    return [
        h.h3["Take a casino’s side bet, or write your own below"],
        FIELDS.text(SEARCH, "Find a side bet", studio.search),
        h.div(".studio-offered")[listed],
    ]
