"""Read a menu's options, and answer it so that its turns come in sequences, and then end."""

import re
from dataclasses import dataclass, field
from typing import Any

from .shapes import Leaf, Style
from .traits import Traits

_OPPOSITES = {"y": "n", "n": "y", "yes": "no", "no": "yes"}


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
        random, own = style.random, style.drawn.setdefault(self, [])
        enders = [it for it in self.options if it in self.ending and it not in self.continuing]
        others = [it for it in self.options if it not in enders]
        if not self.continuing or not others or random.random() < 0.03:
            value = random.choice(self.options)
        elif len(own) >= style.size + random.randint(-1, 4) * (len(others) > 1) - (len(others) < 2):
            value = random.choice(enders or self.unlisted or self.options)
        else:
            early = 5 if len(own) < 3 and not style.small else 1
            value = random.choices(others, [early if it in self.filling else 1 for it in others])[0]
        own.append(value)
        return value

    def parts_of(self, value: Any) -> list[Any]:
        return []

    def oddity(self, value: Any, traits: Traits) -> str | None:
        return "unlisted" if value in self.unlisted else None


def options_of(named: tuple[Any, ...], shown: str) -> tuple[list[Any], bool]:
    """The answers to offer, and whether they are all there are. `shown` is the menu and prompt."""
    spelled = {str(it).lower(): it for it in sorted(named, key=lambda it: _lists(shown, it))}
    if all(it in _OPPOSITES for it in spelled):
        # The prompt's own spelling, which is the one that a pupil's program will know.
        word = min(spelled, key=len)
        first = spelled[word]
        other = _OPPOSITES[word]
        return [first, other.upper() if first.isupper() else other], True
    numbered = all(str(it).isdigit() for it in named)
    if numbered:
        more: list[Any] = [type(named[0])(it) for it in range(10)]
    else:
        brackets = " ".join(re.findall(r"[(\[]([^()\[\]]*)[)\]]", shown))
        more = re.findall(
            r"[^\s,]+" if "," in brackets or " / " in brackets else r"[^\s/]+", brackets
        )
        more += re.findall(r"(?m)^\s*(\w)[.)]", shown)
        more = [it for it in more if len(it) <= max(map(len, spelled)) and it != "or"]
    more = [it for it in more if str(it).lower() not in spelled and _lists(shown, it)]
    listed = [*spelled.values(), *dict.fromkeys(more)]
    if len(listed) > 1 and all(_lists(shown.lower(), str(it).lower()) for it in listed):
        return listed, True
    return list(named), False


def _lists(shown: str, option: Any) -> bool:
    if str(option).isdigit():
        return bool(
            re.search(rf"(?<![\d-])(?<!to ){option}\s*[-.):=>\]]*\s*(?!to \d)[^\W\d]", shown)
        )
    edge = r"\w" if str(option).isalnum() else r"\0"
    return bool(re.search(rf"(?<!{edge}){re.escape(str(option))}(?!{edge})", shown))
