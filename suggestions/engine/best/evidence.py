"""From a batch of queries to candidates and their features. No feature names a tag, so what
the ranker learns on some blogs carries over to others."""

import numpy as np

from suggestions.engine.arrays import find, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.candidates import Candidates
from suggestions.engine.best.company import company_features
from suggestions.engine.best.crowd import CrowdEvidence
from suggestions.engine.best.forms import only_in_other_forms
from suggestions.engine.best.general import GeneralEvidence
from suggestions.engine.best.habits import HabitEvidence
from suggestions.engine.best.lexicon import words_of
from suggestions.engine.best.meaning import MeaningEvidence
from suggestions.engine.best.mentions import MentionEvidence
from suggestions.engine.best.neighbours import NeighbourEvidence
from suggestions.engine.best.pairs import Features
from suggestions.engine.best.tagness import tagness_features
from suggestions.engine.best.words import word_features
from suggestions.engine.best.years import YearEvidence


class Evidence:
    def __init__(self, asked: Asked) -> None:
        seen = asked.seen
        self.neighbours, self.habits = NeighbourEvidence(asked), HabitEvidence(asked)
        self.mentions, general = MentionEvidence(asked), GeneralEvidence(asked)
        crowd, meaning = CrowdEvidence(asked), MeaningEvidence(asked)
        sources = (self.neighbours, self.habits, self.mentions, general, crowd, meaning)
        self.candidates = found = Candidates(
            asked, [keys for one in sources for keys in one.nominees()]
        )

        self.mention_rows = find(self.mentions.table.keys, found.pairs)
        self.words = take(self.mentions.words, self.mention_rows)
        unmentioned = self.mention_rows < 0
        self.words[unmentioned] = words_of(found.concepts[unmentioned], seen.lexicons)

        self.years = YearEvidence(asked, found, unmentioned)
        mentions = self.mentions.features(found)
        mentions["other_form"] = only_in_other_forms(asked, found, self.words, ~unmentioned)
        groups = {
            "neighbours": self.neighbours.features(found),
            "habits": self.habits.features(found),
            "mentions": mentions,
            "tagness": tagness_features(asked, found, np.expm1(mentions["emphasis"])),
            "crowd": crowd.features(found),
            "general": general.features(found),
            "words": word_features(asked, found.queries, self.words, self.neighbours.word_votes),
            "years": self.years.features(),
            "meaning": meaning.features(found, self.words),
            "company": company_features(asked, found),
        }
        self.features: Features = {
            f"{kind}.{name}": column
            for kind, some in groups.items()
            for name, column in some.items()
        }
