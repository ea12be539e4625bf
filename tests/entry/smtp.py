"""A real mail server on loopback."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from benchmarks.installation import free_port


class Inbox(list):
    port = 0

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def mail_server(**options):
    inbox = Inbox()
    inbox.port = free_port()
    server = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="localhost", **options)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


def link_in(message):
    return re.search(r"http\S+", message.get_content())[0]
