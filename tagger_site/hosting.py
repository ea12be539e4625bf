"""Whether this installation is one person's laptop, or a site that others use."""

from contextvars import ContextVar

from django.conf import settings
from django.contrib.auth.models import User

DEFAULT_PORT = 8000

# Set while a command runs. The threads of the server and the jobs of a worker do not inherit it.
at_the_terminal = ContextVar("at_the_terminal", default=False)


def may_reach_private_network() -> bool:
    """Only the operator may send Tagwright to addresses that the public cannot reach."""
    if settings.HOSTED is not None:
        return not settings.HOSTED
    return at_the_terminal.get() or _operator_is_alone()


def is_own_machine() -> bool:
    """Whether whoever uses the pages may name folders on this machine."""
    return not settings.HOSTED and _operator_is_alone()


def _operator_is_alone() -> bool:
    local_names = set(settings.ALLOWED_HOSTS) <= {"127.0.0.1", "localhost", "[::1]"}
    accounts = list(User.objects.values_list("is_superuser", flat=True)[:2])
    return local_names and not settings.PUBLIC_URL and accounts == [True]
