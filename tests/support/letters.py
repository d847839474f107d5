"""Use the page on which a letter is written, as a browser would."""

from io import BytesIO

import docx
from django.urls import reverse
from lxml import html

REQUESTER = {"requester_name": "Mara Quill", "requester_email": "mara@example.org"}


class Writing:
    def __init__(self, client, case, kind, **details):
        self.client, self.case = client, case
        self.address = reverse("write_letter", args=[case, kind])
        self.page = client.get(self.address)
        if details:
            self.press("preview", **details)

    @property
    def fields(self):
        (form,) = html.fromstring(self.page.text).xpath("//form[.//button[@name='do']]")
        return dict(form.form_values())

    @property
    def body(self):
        return self.page.context["paper"]["body"]

    def press(self, button, body=None, **changes):
        edit = {"letter-body": body} if body else {}
        self.sent = self.fields | changes | edit | {"do": button}
        return self.repeat()

    def repeat(self):
        self.page = self.client.post(self.address, self.sent, follow=True)
        self.case.refresh_from_db()
        return self.page


def downloaded_text(client, letter):
    response = client.get(reverse("download_letter", args=[letter.case, letter.pk]))
    document = docx.Document(BytesIO(b"".join(response.streaming_content)))
    return "\n\n".join(paragraph.text for paragraph in document.paragraphs)
