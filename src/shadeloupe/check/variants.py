"""Chooses the variants of a pass to compile."""

import itertools
import math

from shadeloupe.unity.source.pragmas import Pragmas

Keywords = tuple[str, ...]


def count(pragmas: Pragmas) -> int:
    return math.prod(map(len, pragmas.variants()))


def every(pragmas: Pragmas) -> list[Keywords]:
    return [sum(mix, ()) for mix in itertools.product(*pragmas.variants())]


def covering(pragmas: Pragmas) -> list[Keywords]:
    """A few variants, the default first, among which each keyword is both on and off."""
    engine, *own = pragmas.variants()
    chosen, unseen = [engine[0]], set(itertools.chain(*engine)) - set(engine[0])
    while unseen:
        chosen.append(max(engine, key=lambda mix: len(unseen.intersection(mix))))
        unseen -= set(chosen[-1])
    lists = [chosen, *own]
    return [sum((choices[row % len(choices)] for choices in lists), ()) for row in range(max(map(len, lists)))]
