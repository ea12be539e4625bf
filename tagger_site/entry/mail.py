"""Plain-text mail. The first line of a template is the subject."""

import logging
import threading
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from tagger_site.errors import UserError

logger = logging.getLogger(__name__)


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send(template: str, to: str, **context: Any) -> None:
    subject, _, body = render_to_string(f"entry/mail/{template}.txt", context).partition("\n")
    try:
        send_mail(subject, body.lstrip(), None, [to], fail_silently=False)
    except (OSError, ValueError) as error:
        raise UserError(f"The mail could not be sent: {error}.") from error


def send_later(template: str, to: str, **context: Any) -> None:
    """So that neither the time that a page takes nor a failure tells whether mail went out."""

    def attempt() -> None:
        try:
            send(template, to, **context)
        except UserError as error:
            logger.error("%s", error)

    threading.Thread(target=attempt, name="mail").start()
