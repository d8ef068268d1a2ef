"""The form in which every benchmark prints its figures."""

import operator

_MEETS = {"at most": operator.le, "at least": operator.ge}


def heading(text):
    print(f"\n{text}", flush=True)


def row(what, figure, unit, target=None, beside="", bound="at most"):
    """Print a figure, whether it meets its target, and a note beside it."""
    verdict = ""
    if target:
        outcome = "met" if _MEETS[bound](figure, target) else "MISSED"
        verdict = f"{outcome:6} {bound} {target:g}{unit}"
    shown = f"{figure:.{_decimals(figure)}f}{unit}"
    print(f"  {what:44}{shown:>9}  {verdict:24}{beside}".rstrip(), flush=True)


def _decimals(figure):
    if figure >= 100 or isinstance(figure, int):
        return 0
    return 1 if figure >= 2 else 2
