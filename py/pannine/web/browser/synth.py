"""The table's sounds, as samples."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from math import exp, sin, tau
from random import Random

RATE = 22_050

Samples = list[float]


def _swish(seconds: float, level: float, brightness: float) -> Samples:
    """Filtered noise that swells and fades: card on cloth."""
    noise, length = Random(0).random, int(seconds * RATE)
    swish, smooth = [], 0.0
    for n in range(length):
        smooth += brightness * (2 * noise() - 1 - smooth)
        along = n / length
        swish.append(level * smooth * min(1, 6 * along) * (1 - along) ** 2)
    return swish


def _ring(pitches: Sequence[float], seconds: float, level: float) -> Samples:
    """Partials that die away together: a clay chip if short, a chime if long."""
    length = int(seconds * RATE)
    low, high = (tau * pitch / RATE for pitch in pitches)
    return [
        level * exp(-6 * n / length) * (sin(low * n) + 0.5 * sin(high * n)) for n in range(length)
    ]


def _in_turn(sounds: Sequence[Samples], gap: float) -> Samples:
    step = int(gap * RATE)
    mixed = [0.0] * (step * (len(sounds) - 1) + max(map(len, sounds)))
    for turn, sound in enumerate(sounds):
        for n, sample in enumerate(sound, turn * step):
            mixed[n] += sample
    return mixed


def _chips(count: int) -> Samples:
    clicks = [_ring((2500 + 310 * (n % 3), 4300 + 470 * (n % 2)), 0.035, 0.2) for n in range(count)]
    return _in_turn(clicks, 0.045)


def _chimes(semitones: Sequence[int], gap: float) -> Samples:
    pitches = [523.25 * 2 ** (semitone / 12) for semitone in semitones]
    return _in_turn([_ring((pitch, 2 * pitch), 0.4, 0.11) for pitch in pitches], gap)


SOUNDS: dict[str, Callable[[], Samples]] = {
    "chip": lambda: _chips(2),
    "card": lambda: _swish(0.16, 0.5, 0.45),
    "turn": lambda: _swish(0.06, 0.45, 0.8),
    "shuffle": lambda: _in_turn([_swish(0.04, 0.35, 0.7)] * 18, 0.035),
    "win": lambda: _in_turn([_chips(5), _chimes((4, 7), 0.09)], 0.1),
    "push": lambda: _chips(1),
    "lose": lambda: _in_turn([_swish(0.3, 0.35, 0.15), _chips(2)], 0.2),
    "jackpot": lambda: _chimes((0, 4, 7, 12, 7, 12, 16, 19, 24), 0.13),
}


@cache
def samples(name: str) -> "array[float]":
    """The samples of one of `SOUNDS`, as an audio buffer takes them."""
    return array("f", SOUNDS[name]())
