from django.contrib.auth.models import User

from tagger_site.errors import UserError


def named(username: str) -> User:
    """Active or not: someone who was shut out may still ask for their data, or for its erasure."""
    if user := User.objects.filter(username=username).first():
        return user
    raise UserError(f'There is no user called "{username}".')
