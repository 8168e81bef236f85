"""Answer a menu so that its turns come in sequences, and then end."""

from dataclasses import dataclass, field
from typing import Any

from .shapes import Leaf, Style
from .traits import Traits


@dataclass(eq=False)
class Choice(Leaf):
    """A menu's number, or a "y" or "n". It learns which answers end the asking."""

    options: list[Any] = field(default_factory=list)
    #: Answers that the menu does not list, for a program that cannot end without one.
    unlisted: list[Any] = field(default_factory=list)
    #: The answers after which it has been asked again, and those after which it has not.
    continuing: set[Any] = field(default_factory=set)
    ending: set[Any] = field(default_factory=set)
    #: The answers that are followed by other questions, as "push" is.
    filling: set[Any] = field(default_factory=set)

    def draw(self, style: Style) -> Any:
        dice, own = style.dice, style.drawn.setdefault(self, [])
        enders = [it for it in self.options if it in self.ending and it not in self.continuing]
        others = [it for it in self.options if it not in enders]
        if not self.continuing or not others or dice.random() < 0.03:
            value = dice.choice(self.options)
        elif len(own) >= style.size + dice.randint(-1, 4) * (len(others) > 1) - (len(others) < 2):
            value = dice.choice(enders or self.unlisted or self.options)
        else:
            early = 5 if len(own) < 3 and not style.small else 1
            value = dice.choices(others, [early if it in self.filling else 1 for it in others])[0]
        own.append(value)
        return value

    def parts_of(self, value: Any) -> list[Any]:
        return []

    def oddity(self, value: Any, traits: Traits) -> str | None:
        return "unlisted" if value in self.unlisted else None
