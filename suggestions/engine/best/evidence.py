"""From a batch of queries to candidates and their features. No feature names a tag, so what
the ranker learns on some blogs carries over to others."""

import numpy as np

from suggestions.engine.arrays import find, take
from suggestions.engine.best.asked import Asked
from suggestions.engine.best.company import company_features
from suggestions.engine.best.crowd import CrowdEvidence
from suggestions.engine.best.forms import only_in_other_forms
from suggestions.engine.best.general import GeneralEvidence
from suggestions.engine.best.habits import HabitEvidence
from suggestions.engine.best.lexicon import words_of
from suggestions.engine.best.meaning import MeaningEvidence
from suggestions.engine.best.mentions import MentionEvidence
from suggestions.engine.best.neighbours import NeighbourEvidence
from suggestions.engine.best.pairs import Features, group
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
        nominees = group(np.concatenate([keys for one in sources for keys in one.nominees()]))[0]
        self.pairs = pairs = nominees[
            (find(asked.present, nominees) < 0) & (find(asked.rejected, nominees) < 0)
        ]
        queries, concepts = pairs >> 32, pairs & 0xFFFFFFFF

        self.mention_rows = find(self.mentions.table.keys, pairs)
        self.words = take(self.mentions.words, self.mention_rows)
        unmentioned = self.mention_rows < 0
        self.words[unmentioned] = words_of(concepts[unmentioned], seen.lexicons)

        self.years = YearEvidence(asked, pairs, unmentioned)
        mentions = self.mentions.features(pairs)
        mentions["other_form"] = only_in_other_forms(asked, pairs, self.words, ~unmentioned)
        groups = {
            "neighbours": self.neighbours.features(pairs),
            "habits": self.habits.features(pairs),
            "mentions": mentions,
            "tagness": tagness_features(asked, pairs, np.expm1(mentions["emphasis"])),
            "crowd": crowd.features(pairs),
            "general": general.features(pairs),
            "words": word_features(asked, queries, self.words, self.neighbours.word_votes),
            "years": self.years.features(),
            "meaning": meaning.features(pairs, self.words),
            "company": company_features(asked, pairs),
        }
        self.features: Features = {
            f"{kind}.{name}": column
            for kind, some in groups.items()
            for name, column in some.items()
        }
