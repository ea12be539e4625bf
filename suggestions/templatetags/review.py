from django import template

from suggestions.review.cards import account_mark
from suggestions.review.highlights import paragraphs

register = template.Library()
register.filter(account_mark)
register.filter(paragraphs)


@register.filter
def isolate_quotes(text: str) -> str:
    """Lets a quotation in a right-to-left script keep its own direction."""
    return text.replace("“", "“\u2068").replace("”", "\u2069”")
