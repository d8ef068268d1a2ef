"""What all orders share."""


def line_of(*words: object) -> str:
    return " ".join(str(word) for word in words if word)
