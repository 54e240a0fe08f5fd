class InputError(Exception):
    """Something that a person gave us cannot be used. The message says why, and is fit to show."""


class FieldError(ValueError):
    """A record's complaint about its fields. `template` has a place for the name of each."""

    def __init__(self, template: str, *fields: str) -> None:
        super().__init__(template.format(*fields))
        self.template, self.fields = template, fields
