"""An evening of a betting system as a plain dictionary of states. It shares no code with ours.

The benchmark runs this file in the browser, as its baseline.
"""

from collections import defaultdict

_STEPS = {"flat": (1,), "paroli": (1, 2, 4), "1326": (1, 3, 2, 6)}


def first_state(system):
    return {"labouchere": (1, 2, 3, 4)}.get(system, 0)


def units(system, state):
    if system == "martingale":
        return 2**state
    if system == "dalembert":
        return 1 + state
    if system == "labouchere":
        return state[0] if len(state) == 1 else state[0] + state[-1]
    if system == "fibonacci":
        return round(((1 + 5**0.5) / 2) ** (state + 1) / 5**0.5)
    return _steps(system)[state]


def _steps(system):
    return _STEPS.get(system) or [int(step) for step in system.split(":")[1].split(",")]


def next_state(system, state, won):
    if system == "martingale":
        return 0 if won else state + 1
    if system in {"dalembert", "fibonacci"}:
        return max(0, state - (1 if system == "dalembert" else 2)) if won else state + 1
    if system == "labouchere":
        return (state[1:-1] or (1, 2, 3, 4)) if won else (*state, units(system, state))
    moves_on = won != system.startswith("loss")
    return (state + 1) % len(_steps(system)) if moves_on else 0


def plain_evening(system, results, bet, limits, unit, bankroll, rounds, **more):
    """Amounts are cents. `results` has, by bet, its chance, net on $1, others' net and next bet.

    Returns the chance of each net result and of each ending, the mean staked, and states visited.
    """
    (least, most), others = limits, more.get("others", 0)
    fee = more.get("fee", 0)
    stop_win, stop_loss = more.get("stop_win") or 10**30, more.get("stop_loss") or 10**30
    states = {(bet, first_state(system), 0): 1.0}
    nets, endings, staked, visited = defaultdict(float), defaultdict(float), 0, 0
    for played in range(rounds + 1):
        after = defaultdict(float)
        visited += len(states)
        for (side, state, net), chance in states.items():
            if net >= stop_win:
                ending = "reached"
            elif bankroll + net < least + others + fee:
                ending = "broke"
            elif -net >= stop_loss:
                ending = "stopped"
            elif played == rounds:
                ending = "played out"
            else:
                stake = min(unit * units(system, state), most, bankroll + net - others - fee) // 100
                staked += chance * (100 * stake + others)
                for likelihood, on_dollar, on_others, next_side in results[side]:
                    moved = next_state(system, state, on_dollar > 0) if on_dollar else state
                    total = net + stake * on_dollar + on_others - fee
                    after[next_side, moved, total] += chance * likelihood
                continue
            nets[net] += chance
            endings[ending] += chance
        states = after
    return nets, endings, staked, visited
