"""What the forms of several apps have in common."""

from django import forms


def ref_field(label: str = "unit or detachment", required: bool = True) -> forms.CharField:
    return forms.CharField(label=label, required=required, max_length=2_000, strip=False)


def first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    if errors.as_data()[0].code == "required":
        return f"The form did not say which {form[name].label}."
    return f"That {form[name].label} cannot be used. {errors[0]}"


def switch_field(label: str = "setting") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=[("0", "no"), ("1", "yes")], coerce=int)
