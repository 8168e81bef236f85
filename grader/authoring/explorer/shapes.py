"""The shapes of values: how each is drawn, and what is out of the ordinary for it.

A drawn value is a number, a text, or nested lists of them, so any part of it can be edited alike.
`build` turns it into what the program gets.
"""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from . import vocabulary
from .traits import Traits

Path = tuple[int, ...]
_ODD = 0.04


class Style:
    """What the values of one case have in common."""

    def __init__(self, dice: Random, traits: Traits, *, plain: bool = False) -> None:
        self.dice, self.traits, self.plain = dice, traits, plain
        self.size = dice.choice([1, 2, 3, 3, 4, 4, 5, 5, 6, 7])
        self.repeats = not plain and dice.random() < 0.3
        self.small = not plain and dice.random() < 0.2
        self.negative = 0 if plain else dice.choice([0, 0, 0, 0, 0.4, 1])
        #: What has been drawn so far.
        self.drawn: dict[Leaf, list[Any]] = {}

    def sometimes(self, share: float) -> bool:
        return not self.plain and self.dice.random() < share


class Shape:
    def draw(self, style: Style) -> Any:
        raise NotImplementedError

    def build(self, value: Any) -> Any:
        return value

    def leaves(self, value: Any, path: Path = ()) -> Iterator[tuple[Path, "Leaf", Any]]:
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class Leaf(Shape):
    #: No two in one case are equal, as with names and roll numbers.
    distinct: bool = False
    #: It is looked for among the other values, so it is often one of them.
    looked_up: bool = False
    #: It names the record to change, so it is ordinarily there.
    must_exist: bool = False
    #: One of many, as opposed to a value that is asked for once.
    many: bool = False
    #: Values that the program names, such as the 0 that ends a list.
    named: Sequence[Any] = ()

    def draw(self, style: Style) -> Any:
        dice, own = style.dice, style.drawn.setdefault(self, [])
        repeatable = [it for it in own if own.count(it) < 3 and len(str(it)) < 12]
        share = 0.7 if self.looked_up else 0.3 * (style.repeats and self._may_echo())
        if self.named and dice.random() < 0.25:
            value = dice.choice(self.named)
        elif dice.random() < share and (known := self._known(style)):
            value = dice.choice(known)
        elif repeatable and style.repeats and not self.distinct and dice.random() < 0.4:
            value = dice.choice(repeatable)
        else:
            taken = [it for values in style.drawn.values() for it in values]
            tries = (self.fresh(style) for _ in range(8))
            value = next((it for it in tries if it not in taken), None)
            value = self.fresh(style) if value is None else value
        own.append(value)
        return value

    def _may_echo(self) -> bool:
        return isinstance(self, Number) and not (self.many or self.role or self.bounds)

    def _known(self, style: Style) -> list[Any]:
        drawn = {k: it for k, it in style.drawn.items() if isinstance(k, Number | Text)}
        others = [it for leaf, values in drawn.items() if leaf is not self for it in values]
        alike = [it for leaf, values in drawn.items() if self.is_like(leaf) for it in values]
        return [it for value in alike or others for it in self.parts_of(value)]

    def is_like(self, other: "Leaf") -> bool:
        return other is not self and other.many and type(other) is type(self)

    def parts_of(self, value: Any) -> list[Any]:
        """What a search of this shape could find in the value."""
        return [value] if self.accepts(value) else []

    def leaves(self, value: Any, path: Path = ()) -> Iterator[tuple[Path, "Leaf", Any]]:
        yield path, self, value

    def fresh(self, style: Style) -> Any:
        raise NotImplementedError

    def accepts(self, value: Any) -> bool:
        """Whether an edit may put this value here."""
        return False

    def oddity(self, value: Any, traits: Traits) -> str | None:
        """How the value is out of the ordinary, if it is."""
        return None


@dataclass(eq=False)
class Number(Leaf):
    #: Where it usually lies. None leaves the size open.
    usual: tuple[float, float] | None = None
    #: Beyond these it is out of the ordinary.
    bounds: tuple[float, float] | None = None
    #: The teacher has set `bounds`, so no value lies beyond them.
    strict: bool = False
    decimals: bool = False
    signed: bool = False
    step: int = 1
    role: str = ""

    def fresh(self, style: Style) -> Any:
        dice = style.dice
        if not self.strict and style.sometimes(_ODD):
            return dice.choice([0, 1, -dice.randint(2, 20)])
        if style.traits.catches_errors and not self.strict and style.sometimes(_ODD):
            return "ten" if self.decimals else dice.choice(["ten", "2.5"])
        low, high = self.usual or self._any_size(style)
        divisor = style.traits.divisor
        if divisor > 20 and not (self.bounds or self.many) and dice.random() < 0.6:
            low, high = divisor, 20 * divisor
        if style.traits.wants_order and self.many and (own := style.drawn.get(self)):
            low = max(it for it in [low, *own] if not isinstance(it, str)) + 1
            high = low + 15
        value: float = dice.randint(int(low), max(int(high), int(low)))
        value = max(value // self.step * self.step, low) if dice.random() < 0.8 else value
        if self.decimals and value < min(high, 1000) and dice.random() < 0.5:
            value = round(value + dice.choice([0.5, 0.5, 0.2, 0.8]), 1)
        negative = self.signed and not style.traits.wants_order and dice.random() < style.negative
        return -value if negative else value

    def _any_size(self, style: Style) -> tuple[int, int]:
        least = style.traits.least
        if self.many:
            wide = [(10, 99)] * 8 + [(least, 9), (100, 140)]
            return (
                (least, 12) if style.small else (10, 99) if style.plain else style.dice.choice(wide)
            )
        sizes = [(2, 9), (2, 9), (least, 15), (10, 99), (10, 99), (100, 999), (1000, 9999)]
        return style.dice.choice(sizes)

    def is_like(self, other: Leaf) -> bool:
        same = isinstance(other, Number) and other.role == self.role
        return same and super().is_like(other)

    def accepts(self, value: Any) -> bool:
        if type(value) not in (int, float) or not abs(value) < 1e9:
            return False
        if self.strict and self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            return False
        return bool(value == round(value, 2 if self.decimals else 0))

    def oddity(self, value: Any, traits: Traits) -> str | None:
        if value in self.named:
            return None
        if isinstance(value, str):
            return "no number"
        least = min(self.usual[0], 2) if self.usual else traits.least
        low, high = self.bounds or (-1e9 if self.signed else least, 1e9)
        if value > high:
            return "too large"
        if value >= low:
            return None
        return "negative" if value < 0 else "zero" if value == 0 else "too small"


@dataclass(eq=False)
class Text(Leaf):
    #: "letter", "word", "sentence", "string" (either of those two), "digits" or "binary".
    kind: str = "word"
    #: If given, the text is one of these.
    pool: Sequence[str] = ()
    #: Words to use beside the everyday ones.
    words: Sequence[str] = ()

    def fresh(self, style: Style) -> str:
        dice, traits = style.dice, style.traits
        if self.pool:
            return dice.choice(self.pool)
        if self.kind in ("digits", "binary"):
            digits = "01" if self.kind == "binary" else string.digits
            return dice.choice(digits[1:]) + "".join(dice.choices(digits, k=dice.randint(1, 5)))
        if self.kind == "letter":
            kinds = ["aeiou", string.ascii_lowercase]
            kinds += ["AEIOU", string.ascii_uppercase] * traits.minds_case
            kinds += [string.digits, "@#$&"] * traits.minds_symbols
            return dice.choice(dice.choice(kinds))
        if traits.minds_symbols and not self.many and style.sometimes(0.1):
            return str(dice.randint(10, 9999))
        if self.kind == "word" or (self.kind == "string" and dice.random() < 0.5):
            mirrored = not self.many and dice.random() < 0.4
            return (
                self._cased(dice.choice(vocabulary.MIRRORED), style)
                if mirrored
                else self._word(style)
            )
        words = [self._word(style) for _ in range(dice.randint(2, 7))]
        if style.repeats:
            words.insert(dice.randrange(len(words)), dice.choice(words))
        if traits.minds_symbols and dice.random() < 0.6:
            words.insert(dice.randint(1, len(words)), str(dice.randint(2, 2050)))
            words[-1] += dice.choice(["", "!", "?", "."])
        return " ".join(words)

    def _word(self, style: Style) -> str:
        dice, landmarks = style.dice, style.traits.landmarks
        if not landmarks or dice.random() < 0.6:
            return self._cased(
                dice.choice(dice.choice([self.words, ()]) or vocabulary.WORDS), style
            )
        mark = dice.choice(landmarks)
        if not mark.isalpha():
            return mark if len(mark) > 1 else dice.choice(vocabulary.WORDS) + mark
        small = mark.lower()
        if len(mark) > 1 and dice.random() < 0.65:
            return self._cased(mark, style)
        inside = [it for it in vocabulary.WORDS if it != small and small in it] or [small + "s"]
        starting = [it for it in inside if it.startswith(small)]
        ending = [it for it in inside if it.endswith(small)]
        word = dice.choice(dice.choice([starting, starting, ending, inside]) or inside)
        return self._cased(word.capitalize() if mark.istitle() else word, style)

    def _cased(self, word: str, style: Style) -> str:
        if not style.traits.minds_case:
            return word
        return style.dice.choice([word] * 6 + [word.capitalize()] * 3 + [word.upper()])

    def parts_of(self, value: Any) -> list[Any]:
        if not isinstance(value, str) or self.pool:
            return super().parts_of(value)
        return list(value.replace(" ", "")) if self.kind == "letter" else value.split()

    def is_like(self, other: Leaf) -> bool:
        return isinstance(other, Text) and other.pool == self.pool and super().is_like(other)

    def accepts(self, value: Any) -> bool:
        if not (isinstance(value, str) and value.strip() and value.isprintable()):
            return False
        if self.pool and self.pool[0].isdigit():
            return value.isdigit()
        return len(value) == 1 if self.kind == "letter" else self.kind != "sentence"


@dataclass(eq=False)
class OneOf(Leaf):
    options: Sequence[Any] = ()

    def draw(self, style: Style) -> Any:
        return style.dice.choice(self.options)


@dataclass(eq=False)
class Items(Shape):
    """Any number of values of one shape."""

    item: Shape
    container: Callable[[list[Any]], Any] = list
    #: The fewest and the most.
    sizes: tuple[int, int] = (1, 8)
    #: Stands for the collection itself, where that is empty.
    empty: Leaf = field(default_factory=lambda: _Emptiness())

    def draw(self, style: Style) -> list[Any]:
        fewest, most = self.sizes
        if fewest < most and not style.traits.pairs_lists and style.sometimes(_ODD):
            return []
        # "How many?" and then the items on one line.
        counts = [
            it[-1] for leaf, it in style.drawn.items() if getattr(leaf, "role", "") == "count"
        ]
        size = style.size if style.traits.pairs_lists else style.dice.choice([style.size, 3, 4, 5])
        if counts and type(counts[-1]) is int and fewest < most:
            size = fewest = most = min(counts[-1], 20)
        size = min(max(size, fewest, style.traits.picks), most)
        items = [self.item.draw(style) for _ in range(size)]
        return [*items[:-1], items[0]] if style.traits.stacks and style.repeats else items

    def build(self, value: list[Any]) -> Any:
        return self.container([self.item.build(it) for it in value])

    def leaves(self, value: list[Any], path: Path = ()) -> Iterator[tuple[Path, Leaf, Any]]:
        if not value and self.sizes[0]:
            yield path, self.empty, None
        for n, it in enumerate(value):
            yield from self.item.leaves(it, (*path, n))


class _Emptiness(Leaf):
    def oddity(self, value: Any, traits: Traits) -> str:
        return "empty"


@dataclass(eq=False)
class Record(Shape):
    """One value for each of several shapes."""

    fields: Sequence[Shape]
    container: Callable[[list[Any]], Any] = list

    def draw(self, style: Style) -> list[Any]:
        return [it.draw(style) for it in self.fields]

    def build(self, value: list[Any]) -> Any:
        return self.container([it.build(part) for it, part in zip(self.fields, value, strict=True)])

    def leaves(self, value: list[Any], path: Path = ()) -> Iterator[tuple[Path, Leaf, Any]]:
        for n, (shape, part) in enumerate(zip(self.fields, value, strict=True)):
            yield from shape.leaves(part, (*path, n))


def edited(value: Any, path: Path, new: Any) -> Any:
    if not path:
        return new
    return [edited(it, path[1:], new) if n == path[0] else it for n, it in enumerate(value)]
