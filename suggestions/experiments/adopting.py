"""Putting a sweep's best setting in force."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from suggestions.engine.trials.findings import Findings, Proposal
from suggestions.fitting import parameters
from tagger_site.errors import UserError

REFITTED = "The settings of the fit have changed since this was scored. Run the experiments again."
LONE_CASE = "This was scored on a single blog or post, which is too little to go on."


@dataclass(frozen=True)
class Offer:
    """A proposal beside what is in force at this moment."""

    proposal: Proposal
    present: parameters.Values
    obstacle: str

    @classmethod
    def of(cls, proposal: Proposal, findings: Findings, values: parameters.InForce) -> "Offer":
        parts = values.values()
        obstacle = ""
        if proposal.gain.low is None:
            obstacle = LONE_CASE
        elif parts["fit"] != findings.fit:
            obstacle = REFITTED
        return cls(proposal, parts[proposal.part], obstacle)

    def adopt(self, user: User) -> None:
        if self.obstacle:
            raise UserError(self.obstacle)
        parameters.change({self.proposal.part: self.proposal.best}, user)
