"""Read a page as a browser would, without one."""

from lxml import html


def words(response, selector="//main"):
    return " ".join(" ".join(html.fromstring(response.content.decode()).xpath(f"{selector}//text()")).split())


def form_values(response, action="", labelled_by=""):
    """What the page's form for this address would send if nothing in it were touched."""
    (form,) = html.fromstring(response.content.decode()).xpath(
        "//main//form[@method='post'][string(@action)=$action][starts-with(@aria-labelledby, $label)]",
        action=action,
        label=labelled_by,
    )
    values = {}
    for name, value in form.form_values():
        values.setdefault(name, []).append(value)
    return values
