"""The learned model that turns a candidate's features into a probability."""

from dataclasses import dataclass

import numpy as np

from suggestions.engine.arrays import Array
from suggestions.engine.best.pairs import Features


@dataclass(frozen=True)
class Dense:
    weights: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        return inputs @ self.weights + self.bias


@dataclass(frozen=True)
class Ranker:
    """A perceptron with two hidden layers, trained on log loss, which calibrates it."""

    features: list[str]
    first: Dense
    second: Dense
    output: Dense

    def log_odds(self, features: Features) -> Array:
        inputs = np.array([features[name] for name in self.features], np.float32).T
        return self.output(np.maximum(self.second(np.maximum(self.first(inputs), 0)), 0))[:, 0]
