"""Seeded damage to text, and the check that a parser accepts it whole or says why not."""

from collections import Counter

from pannine.rules.errors import InputError

NOISE = [
    *"0123456789.,;:$%&=#?+-_ \"'\\{}[]()<>\n\0adkstAé♦²٣İ\u00a0\ufeff\ud800😀",
    *("10", "000", "%25", "%ff", "%26", "nan", "1e400", "null", "9" * 20),
]


def mangle(text, random, noise=NOISE):
    for _ in range(random.randint(1, 3)):
        place = random.randint(0, len(text))
        insert = random.choice(["", random.choice(noise), text[random.randint(0, len(text)) :][:9]])
        text = text[:place] + insert + text[place + random.choice([0, 1, 1, 4]) :]
    return text


def fuzz(parse, inputs, check):
    """Both outcomes must occur, or the inputs have stopped testing anything."""
    outcomes = Counter()
    for given in inputs:
        try:
            try:
                parsed = parse(given)
            except InputError as refusal:
                outcomes["refused"] += 1
                message = str(refusal)
                assert message.isprintable()
                assert len(message) < 300
            else:
                outcomes["accepted"] += 1
                check(given, parsed)
        except Exception as fault:
            fault.add_note(f"The input was {given!r}")
            raise
    assert min(outcomes["accepted"], outcomes["refused"]) >= 10
