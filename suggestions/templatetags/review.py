from hashlib import blake2b

from django import template

from corpus.names import tag_key

register = template.Library()


@register.filter
def tag_slot(name: str) -> str:
    """Stands for a tag in an element's id, where its name could not."""
    return blake2b(tag_key(name).encode(), digest_size=6).hexdigest()


@register.filter
def verdict_on(verdicts: dict[str, tuple[str, str]], name: str) -> str:
    return verdicts.get(tag_key(name), ("", ""))[1]


@register.filter
def isolate_quotes(text: str) -> str:
    """Lets a quotation in a right-to-left script keep its own direction."""
    return text.replace("“", "“\u2068").replace("”", "\u2069”")


@register.filter
def paragraphs(text: str) -> list[str]:
    return [paragraph for paragraph in text.split("\n\n") if paragraph.strip()]
