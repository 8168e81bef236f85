"""The little that the grader knows of English, Hindi and Hinglish. Nothing here is about a task."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from unicodedata import normalize

from msgspec import Struct

from grader.checks.answers.tokens import Token, tokens_of


def _words(text: str) -> frozenset[str]:
    return frozenset(normalize("NFC", text).split())


NEGATIONS = _words("""
    not non never neither nor cannot cant isnt arent doesnt dont didnt wont wasnt nothing none
    nobody without nahi nahin nhi nai nahee nahii na mat नहीं नही ना न मत
""")
_YES = _words("yes true haan han haa हाँ हां")
_NO = _words("no false nope")
_GOOD = _words("""
    correct correctly right valid ok okay success successful successfully win wins won pass passed
    congratulations congrats sahi theek thik jeet jeete badhai shabash सही ठीक जीत जीते बधाई
""")
_BAD = _words("""
    wrong incorrect invalid error sorry fail failed fails lose lost loses oops unfortunately
    impossible undefined unable missing absent empty underflow overflow insufficient denied only
    galat galti haar haare maaf khali khaali sirf keval गलत ग़लत हार हारे खाली ख़ाली केवल सिर्फ त्रुटि
""")
FILLERS = _words("""
    a an the is are was were be been am it its this that these those there here you your yours we i
    of in on at to for from by with as and or so has have had do does did will s please given
    entered number numbers num string value values result answer ans output
    hai hain he h ye yeh yah wo woh vah ek ka ki ke ko se me mein aur ya aap aapka aapki tum tha
    hua hui hue gaya gayi gaye diya sankhya
    है हैं यह ये वह एक का की के को से में और या आप आपका आपकी तुम था हुआ हुई गया गई दी संख्या
""")
#: Everyday words that mean the same, under the first of them.
_SYNONYMS = {
    word: group.split()[0]
    for group in (
        """big bigger biggest large larger largest great greater greatest high higher highest max
        maximum most more above long longer longest upper uppercase capital bada bade badi bara
        zyada jyada adhik adhiktam बड़ा बड़ी बड़े अधिक अधिकतम ज़्यादा""",
        """small smaller smallest least less lesser low lower lowest min minimum below short
        shorter shortest lowercase chhota chota chhote chote chhoti choti kam nyuntam छोटा छोटी
        छोटे कम न्यूनतम""",
        "total sum kul jod yog कुल जोड़ योग",
        "average avg mean ausat औसत",
        "equal same barabar samaan बराबर समान",
        "found present exist exists available mila mili mil मिला मिली मिल",
        "zero shunya शून्य",
    )
    for word in _words(group)
}
OPPOSITES = {"big": "small", "small": "big"}
#: Words that fit the label of nearly any number.
VAGUE = _words("total count")
_NEGATING_PREFIXES = ("non", "un", "in", "im", "dis", "ir", "not")
_BEFORE_NO = _words("is are was were has have had with")
_AFTER_NUMBER = _words("is of are was hai entered you")
_SHARED_START = 4

#: A word, and whether its sentence denies it.
Term = tuple[str, bool]


class Sense(Struct, frozen=True):
    """What some lines say, as far as single words show it."""

    terms: frozenset[Term] = frozenset()
    #: They deny something, or report trouble.
    negative: bool = False
    #: They hold a yes, a no, or a word of praise or trouble.
    outspoken: bool = False

    @property
    def words(self) -> frozenset[str]:
        return frozenset(word for word, _ in self.terms)


def sense_of(lines: Iterable[str], known: frozenset[str] = frozenset()) -> Sense:
    """Words that resemble `known` ones, as `division` does `divide`, are taken for those."""
    senses = [_sense(line, known) for line in lines]
    return Sense(
        frozenset().union(*[it.terms for it in senses]),
        any(it.negative for it in senses),
        any(it.outspoken for it in senses),
    )


def literally(line: str) -> Sense:
    """Every word as it stands."""
    return Sense(frozenset((it.word, False) for it in tokens_of(line)))


@lru_cache(maxsize=2048)
def _sense(line: str, known: frozenset[str]) -> Sense:
    words = list(_plain_words(tokens_of(line), known))
    # A last "no" answers the line's own question: `Prime? False`.
    denied = "not" in words or (len(words) > 1 and words[-1] in _NO)
    content = {it for it in words if it != "not" and it not in _YES and it not in _NO}
    bad = not _BAD.isdisjoint(words) or any(it.endswith("error") for it in content)
    return Sense(
        frozenset((_as_known(word, known), denied) for word in content),
        denied or bad or not _NO.isdisjoint(words),
        bad or any(it in _YES or it in _NO or it in _GOOD for it in words),
    )


def _plain_words(tokens: tuple[Token, ...], known: Collection[str]) -> Iterator[str]:
    """Without fillers, and with every negation as "not"."""
    for at, token in enumerate(tokens):
        word = token.word
        if token.number is not None:
            yield "zero" if token.number == 0 else token.text
        elif word == "no":
            yield from _meaning_of_no(tokens, at)
        elif word in NEGATIONS or word.endswith(("n't", "n’t")):
            yield "not"
        elif word == "a" and (token.text == "A" or at == len(tokens) - 1):
            yield word  # A grade, or the name of a variable.
        elif rest := _without_negating_prefix(word, known):
            yield from ("not", rest)
        elif word not in FILLERS:
            yield word


def _meaning_of_no(tokens: tuple[Token, ...], at: int) -> Iterator[str]:
    """It may be an answer (`No, odd`), a negation (`no such name`) or a number (`Roll no.`)."""
    token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
    after_word = at > 0 and not token.gap.strip() and tokens[at - 1].word not in _BEFORE_NO
    if after_word or (following and following.word in _AFTER_NUMBER):
        return
    if following is None or following.gap.strip() in (",", "!", "-"):
        yield "no"
    elif not following.gap.strip():
        yield "not"


def _without_negating_prefix(word: str, known: Collection[str]) -> str | None:
    rests = (word.removeprefix(it) for it in _NEGATING_PREFIXES if word.startswith(it))
    return next((it for it in rests if len(it) > 3 and _stem(it) in known), None)


def _stem(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    return _SYNONYMS.get(word) or (word[:-1] if plural else word)


def _as_known(word: str, known: frozenset[str]) -> str:
    word = _stem(word)
    if word in known or len(word) < 3:
        return word
    shared = {it: sum(takewhile(bool, map(str.__eq__, word, it))) for it in known}
    alike = [it for it, n in shared.items() if n >= min(_SHARED_START, len(word), max(len(it), 3))]
    best = [it for it in alike if shared[it] == max(shared.values())]
    return best[0] if len(best) == 1 else word


def vocabulary(lines: Iterable[str]) -> frozenset[str]:
    """The words of these lines, to be passed as `known`."""
    lines = list(lines)
    return sense_of(lines, sense_of(lines).words).words
