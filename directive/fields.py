"""Form fields that let people edit stored lists as lines of text."""

from typing import Any

from django import forms

from directive.engine.scope import NameList
from directive.priors_json import distinct_names
from directive.validation import iso_date
from foia.ui.forms import lines

_NAME_FIELDS: dict[NameList, tuple[str, str]] = {
    "subjects": ("Subjects", "Sites, companies or projects that are not among the matters."),
    "documents": ("Document numbers", "If only certain reports, contracts or files were sought."),
    "people": ("People", "If only their messages or files were searched."),
    "keywords": ("Search terms", "If only records with these words were sought."),
}


class LinesField(forms.CharField):
    widget = lines(3)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.write_line, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        entries = dict.fromkeys(line.strip() for line in super().clean(value).splitlines())
        return [self.read_line(entry) for entry in entries if entry]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), (data or "").replace("\r\n", "\n"))

    def write_line(self, entry: Any) -> str:
        return str(entry)

    def read_line(self, line: str) -> Any:
        return line


class NamesField(LinesField):
    """Subjects, document numbers, people or search terms."""

    widget = lines(2)

    def __init__(self, kind: NameList) -> None:
        label, help_text = _NAME_FIELDS[kind]
        super().__init__(label=label, help_text=f"{help_text} One on each line.", required=False)

    def clean(self, value: Any) -> list[Any]:
        try:
            return distinct_names(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None


class EventsField(LinesField):
    def write_line(self, entry: Any) -> str:
        return f"{entry['date']} {entry['name']}"

    def read_line(self, line: str) -> Any:
        when, _, name = line.partition(" ")
        try:
            day = iso_date(when)
        except ValueError as error:
            raise forms.ValidationError(f"“{line}”: {error}.") from None
        if not name.strip():
            raise forms.ValidationError(f"“{line}”: name the event after its date.")
        return {"name": name.strip(), "date": day.isoformat()}
