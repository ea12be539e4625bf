import re
import threading

from django.test import Client

SITE, PASSWORD, NEW_PASSWORD = "http://tags.example.org", "rye and spelt", "barley & oats"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def sign_in(name="ann", password=PASSWORD, client=None, url="/sign-in/", network="192.0.2.1"):
    fields = {"username": name, "password": password}
    return (client or Client()).post(url, fields, REMOTE_ADDR=network)


def join(link, name, client=None):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(link, fields)


def delivered(inbox):
    """The inbox, once all that pages have posted has arrived."""
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()
    return inbox


def seen(response):
    """What a visitor can tell apart."""
    return response.status_code, re.sub(r'value="[^"]*"', "", response.text)
