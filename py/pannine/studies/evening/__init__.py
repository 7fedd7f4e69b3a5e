"""An evening of one system, or of the same stakes, until it is over or the money is.

Every round is dealt from the scenario's shoe with the jackpot standing still, so rounds are
independent and an evening is a Markov chain of the system's position and the net result.
"""
