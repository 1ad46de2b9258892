"""Arithmetic on the rectangles of the screen that have to be painted again."""

from pygame import Rect

_PIXELS_LIKE_AN_AREA = 5000  # So many take as long to paint as it takes to begin another area.


def pixels(area: Rect) -> int:
    return area.w * area.h


def merged(areas: list[Rect], whole: Rect) -> list[Rect]:
    """Joins areas that overlap, unless that would take in more pixels than it saves painting twice."""
    result: list[Rect] = []
    for area in areas:
        area = area.clip(whole)
        while (index := _worth_joining(area, result)) is not None:
            area = area.union(result.pop(index))
        if area:
            result.append(area)
    return result


def divided(areas: list[Rect], most: float) -> tuple[list[Rect], list[Rect]]:
    """The smallest areas, up to `most` pixels in all, and the rest. One of them may be cut across."""
    areas = sorted(areas, key=pixels)
    for index, area in enumerate(areas):
        if pixels(area) > most:
            rows = int(most // area.w)
            upper = [Rect(area.x, area.y, area.w, rows)] if rows else []
            lower = Rect(area.x, area.y + rows, area.w, area.h - rows)
            return areas[:index] + upper, [lower, *areas[index + 1 :]]
        most -= pixels(area)
    return areas, []


def _worth_joining(area: Rect, others: list[Rect]) -> int | None:
    for index in area.collidelistall(others):
        other = others[index]
        both = area.union(other)
        if both.w * both.h <= area.w * area.h + other.w * other.h + _PIXELS_LIKE_AN_AREA:
            return index
    return None
