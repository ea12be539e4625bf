"""Stop words and stemmers, and which language's suit a blog."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import Stemmer
from stop_words import LANGUAGE_MAPPING, get_stop_words

# Function words only. The usual English lists drop subjects such as "go", "fire" and "computer".
_ENGLISH = """
    a about above across after again against all almost already also although always am among an and
    another any anyone anything are aren't around as at be because been before behind being below
    between both but by can can't cannot could couldn't did didn't do does doesn't doing don't down
    during each either else enough etc even ever every everyone everything few for from further had
    hadn't has hasn't have haven't having he he'd he'll her here hers herself him himself his how
    however i i'd i'll i'm i've if in instead into is isn't it it'll its itself just least less let
    many may maybe me might more most mr mrs much must my myself neither never no nor not nothing
    now of off often on once only onto or other others our ours ourselves out over own per perhaps
    quite rather really same shall she she'd she'll should shouldn't since so some someone something
    sometimes still such than that the their theirs them themselves then there therefore these they
    they'd they'll they're they've this those though through thus to too toward towards under unless
    until up upon us very via was wasn't we we'd we'll we're we've were weren't what whatever when
    where whether which while who whom whose why will with within without won't would wouldn't yet
    you you'd you'll you're you've your yours yourself
"""
# Chinese and Japanese are cut by script, whatever the blog's language. The words in Latin
# letters among them are mostly English, so such a blog counts as English.
_LANGUAGES = ["english", *sorted({*LANGUAGE_MAPPING.values()} - {"english", "chinese", "japanese"})]
_LEAST_STOP_SHARE = 0.15  # Prose in a language is 30 to 50% that language's stop words.


@cache
def stop_words(language: str) -> frozenset[str]:
    words = _ENGLISH.split() if language == "english" else get_stop_words(language)
    return frozenset(word.casefold() for word in words)


def stemmer(language: str) -> Stemmer.Stemmer:
    # English rules leave other scripts alone, and suit the loan words in them.
    return Stemmer.Stemmer(language if language in Stemmer.algorithms() else "english", 0)


def detect_language(texts: Iterable[str]) -> str:
    """The language whose stop words cover most of the texts; English when none does."""
    words = Counter(word for text in texts for word in text[:1500].casefold().split())

    def covered(language: str) -> int:
        return sum(words[word] for word in words.keys() & stop_words(language))

    best = max(_LANGUAGES, key=covered)
    return best if covered(best) > _LEAST_STOP_SHARE * words.total() else "english"
