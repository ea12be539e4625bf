from django.urls import reverse

from tests.support import send


class Review:
    """A review page, on a screen that shows these lists, or all of them."""

    def __init__(self, client, url, *in_view):
        self.client, self.response = client, client.get(url)
        self.card, self.board = (self.response.context[one] for one in ("card", "board"))
        self.lists = {
            one.method: [offer.name for offer in one.offers] for one in self.board.columns
        }
        self.seen = " ".join(
            f"{column}:{place + 1}"
            for column in in_view or self.lists
            for place in range(len(self.lists[column]))
        )
        send(client, self.card, "shown")

    def do(self, step, tag=(), column="", **fields):
        answer = send(
            self.client, self.card, step, tag=tag, column=column, seen=self.seen, **fields
        )
        assert answer.status_code == 200


def dashboard(researcher, design="posts-side-by-side", **selection):
    return researcher.get(reverse("feedback"), {"design": design, **selection})


def figures(researcher, design="posts-side-by-side", **selection):
    rows = dashboard(researcher, design, **selection).context.get("overall", [])
    return {rates.method: rates for _, rates, _ in rows}


def counts(researcher, measure, design="posts-side-by-side", **selection):
    """(hits, trials) of each method that has any."""
    found = figures(researcher, design, **selection)
    rates = {method: getattr(one, measure) for method, one in found.items()}
    return {method: rate[:2] for method, rate in rates.items() if rate}


def start_study(researcher, **fields):
    return researcher.post(reverse("study"), {"depth": 3} | fields, follow=True)
