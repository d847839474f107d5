"""Collect the desk's pages by following its links and sending its forms, without a browser."""

from collections import Counter, deque
from urllib.parse import urljoin, urlsplit

from django.db import transaction
from django.urls import resolve
from lxml import html

from foia.ui.editing import AS_SHOWN
from tests.support.routes import routes, sample_address

# Their markup is Django's and Swagger UI's. The rest of /api/ answers in JSON.
NOT_OURS = ("/admin/", "/api/")
ONLY_REDIRECT = (
    "next_case",
    "sso",
    "openid_connect_callback",
)
# Further pages of a route seldom differ. These routes are the exception, and every link to them is followed.
MOST_TRIES = 4
MANY_SIDED = ("case", "report")


def route_of(address):
    return "/" + resolve(urlsplit(address).path).route


def _kind(element):
    return element.tag, element.get("class"), element.get("type")


class Tour:
    """Keeps a page if it is the first of its route, or holds markup that no kept page has."""

    def __init__(self):
        self.pages, self.answered = {}, set()
        self._seen, self._asked, self._tries = set(), set(), Counter()

    def crawl(self, client, *starts):
        waiting = deque(starts)
        self._asked.update(starts)
        while waiting:
            address = waiting.popleft()
            for link in self.get(client, address):
                if self._is_worth_trying(link):
                    waiting.append(link)

    def get(self, client, address):
        """Returns the addresses that the page leads to, if it had anything new."""
        response, route = client.get(address), route_of(address)
        if response.status_code in (200, 204):
            self.answered.add(route)
        if response.status_code == 302:
            return [urljoin(address, response.url)]
        page = self.keep(address, response, route)
        if page is None:
            return []
        for form in page.xpath("//main//form[@method='post']"):
            self._send_empty(client, urljoin(address, form.get("action", "")), form)
        return [urljoin(address, link).partition("#")[0] for link in page.xpath("//a/@href")]

    def post(self, client, address, values):
        """Nothing that it does is kept."""
        with transaction.atomic():
            response = client.post(address, values)
            transaction.set_rollback(True)
        self.keep(f"{address} (sent)", response)
        return response

    def keep(self, name, response, route=None):
        """Returns the parsed page if it shows, or links to, something new."""
        assert response.status_code < 500, name
        if response.streaming or "<main" not in response.text:
            return None
        page = html.fromstring(response.text)
        features = {route, *(_kind(one) for one in page.iter("*"))}
        features |= {("invalid", _kind(one)) for one in page.xpath("//*[@aria-invalid]")}
        features |= {template.name for template in response.templates}
        if not features <= self._seen:
            self.pages[f"{len(self.pages) + 1}. {name}"] = response.text
        features |= {("link", route_of(link)) for link in page.xpath("//a/@href[starts-with(., '/')]")}
        is_new = not features <= self._seen
        self._seen |= features
        return page if is_new else None

    def missed(self, client):
        """Our routes that take a GET and have not answered one."""
        return [
            route
            for name, route, _ in routes()
            if route not in self.answered
            and name not in ONLY_REDIRECT
            and not route.startswith(NOT_OURS)
            and "Allow" not in client.get(sample_address(route))
        ]

    def _is_worth_trying(self, address):
        if not address.startswith("/") or address.startswith(NOT_OURS) or address in self._asked:
            return False
        self._asked.add(address)
        match = resolve(urlsplit(address).path)
        self._tries[match.route] += 1
        is_many_sided = match.url_name in MANY_SIDED and "?" not in address
        return is_many_sided or self._tries[match.route] <= MOST_TRIES

    def _send_empty(self, client, action, form):
        if (sent := ("sent", route_of(action))) not in self._asked:
            self._asked.add(sent)
            hidden = {one.name: one.value or "" for one in form.xpath(".//input[@type='hidden']")}
            hidden.pop(AS_SHOWN, None)
            again = self.post(client, action, hidden).getvalue().decode(errors="replace")
            marks = form.xpath(f".//input[@name='{AS_SHOWN}']/@value")
            assert AS_SHOWN not in again or all(mark in again for mark in marks), (
                f"{action} must give its form the same `initial` on a POST."
            )
