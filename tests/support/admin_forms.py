"""Fill in a page's main form as a browser would."""

from lxml import html


def values_on(response):
    (form,) = html.fromstring(response.text).xpath("//main//form[@method='post']")
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return values


def submit(client, address, **changes):
    return client.post(address, values_on(client.get(address)) | changes)
