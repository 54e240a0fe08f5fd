class InputError(Exception):
    """Something that a person gave us cannot be used. The message says why, and is fit to show."""
