from django import template

from suggestions.engine.trials.findings import Proposal, gain_text, setting_text
from suggestions.experiments.adopting import Offer

register = template.Library()
register.filter("setting", setting_text)
register.filter("gain", gain_text)


@register.filter
def offer_of(offers: dict[str, Offer], proposal: Proposal) -> Offer:
    return offers[proposal.key]
