"""The form in which every benchmark prints its figures."""

import operator

_MEETS = {"at most": operator.le, "at least": operator.ge}


def heading(text):
    print(f"\n{text}", flush=True)


def row(what, figure, unit, target=None, beside="", bound="at most"):
    verdict = f"{'met   ' if _MEETS[bound](figure, target) else 'MISSED'} {bound} {target:g}{unit}" if target else ""
    shown = f"{figure:.{0 if figure >= 100 or isinstance(figure, int) else 1 if figure >= 2 else 2}f}{unit}"
    print(f"  {what:44}{shown:>9}  {verdict:24}{beside}".rstrip(), flush=True)
