"""Follow the desk's own links, as a patient user would."""

from urllib.parse import urldefrag, urljoin

from lxml import html


def body_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def is_page(response):
    return response["Content-Type"].startswith("text/html")


def crawl(client, starts, follows):
    """(address, response, body) for each of `starts`, and each link from them that `follows` accepts."""
    waiting, seen = list(starts), set(starts)
    while waiting:
        address = waiting.pop()
        response = client.get(address, follow=True)
        body = body_of(response)
        yield address, response, body
        for href in html.fromstring(body).xpath("//main//a/@href") if is_page(response) else ():
            link = urldefrag(urljoin(address, href)).url
            if link.startswith("/") and link not in seen and follows(link):
                seen.add(link)
                waiting.append(link)
