"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input, with a message that can be shown to the user as it is."""


def quoted(value: object) -> str:
    """The user's value for a message: short, on one line, with invisible characters spelled out."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() refuses very long integers
    if isinstance(value, str):
        return repr(value if len(value) <= 30 else value[:27] + "...")
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "that value"
    return text if len(text) <= 32 else text[:29] + "..."
