from django import template

register = template.Library()


@register.filter
def points(share: float) -> str:
    """In per cent, with a real minus sign."""
    return f"{100 * share:z.1f}".replace("-", "−")
