"""Decide whether two wordings say what two others say, or the other way round."""

from typing import Literal

from msgspec.structs import replace

from grader.checks.answers.text.language import OPPOSITES, VAGUE, Sense

Reading = Literal["right", "inverted", "unclear"]
#: The weight of evidence that settles a reading.
SURE = 2


def read_pair(said: tuple[Sense, Sense], meant: tuple[Sense, Sense]) -> Reading:
    """The attempt `said` two things where the solution `meant` two."""
    first, second = leans(said, meant)
    if any(has_opposite(it, meant[0].words & meant[1].words) for it in said):
        return "unclear"  # "The second is smaller" may well say that the first is larger.
    weight = first + second + _weight_of_tone(said, meant)
    if weight >= SURE and min(first, second) > -SURE:
        return "right"
    if weight <= -SURE and max(first, second) < SURE:
        return "inverted"
    return "unclear"


def leans(said: tuple[Sense, Sense], meant: tuple[Sense, Sense]) -> tuple[int, int]:
    """How far each is with its own side, by the words that the other lacks."""
    shared = said[0].terms & said[1].terms

    def weight(sense: Sense, one: Sense, other: Sense) -> int:
        # "Mean" has no word that "Above mean" lacks, and yet it is plain which it is.
        is_one, is_other = (bool(sense.terms) and sense.terms == it.terms for it in (one, other))
        return SURE * (is_one - is_other) or lean(
            replace(sense, terms=sense.terms - shared), one, other
        )

    return weight(said[0], *meant), weight(said[1], *meant[::-1])


def lean(said: Sense, one: Sense, other: Sense) -> int:
    """How far its words put `said` with `one` (up to `SURE`) or with `other` (down to `-SURE`)."""
    ours, theirs = one.words, other.words
    foreign = any(len(it) > 1 for it in said.words - ours - theirs)
    # "Cannot divide by zero" and "Division by zero" are one complaint.
    both_complain = one.negative and other.negative
    weight = 0
    for word, denied in said.terms:
        if word in ours and word in theirs:
            side = ((word, denied) in one.terms) - ((word, denied) in other.terms)
            # "Too young to vote" has a word of "Can vote", and means the opposite.
            weight += side * (1 if foreign or said.negative != denied else SURE)
        elif word in ours or word in theirs:
            side, owner = (1, one) if word in ours else (-1, other)
            if word in VAGUE:
                weight += side
            elif (word, denied) in owner.terms or both_complain:
                weight += side * SURE
            elif not (owner.negative and said.negative):
                weight -= side * (1 if foreign or owner.negative else SURE)
    return max(-SURE, min(SURE, weight))


def has_opposite(said: Sense, meant: frozenset[str]) -> bool:
    """Whether it has "smaller" in place of "larger", or the like."""
    return any(OPPOSITES.get(it) in said.words - meant for it in meant - said.words)


def _weight_of_tone(said: tuple[Sense, Sense], meant: tuple[Sense, Sense]) -> int:
    """What it shows that just one of each pair is negative."""
    if meant[0].negative == meant[1].negative or said[0].negative == said[1].negative:
        return 0
    if said[0].negative == meant[0].negative:
        return SURE
    # "Not composite" is negative, and yet a way to say "prime".
    return -SURE if all(it.outspoken or not it.terms for it in said) else 0
