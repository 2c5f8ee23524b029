"""Draws ratios as SVG: a panel for each target, and in it a bar for each benchmark."""

import math
from collections.abc import Iterator
from html import escape

from .results import figure, mean
from .targets import Outcome

COLUMNS = 3
PANEL_WIDTH = 330
# From a panel's left edge.
NAMES_END = 128
AXIS = 204
# All panels share one logarithmic scale, so a loss is as long as a gain of the same factor.
DOUBLING = 36
LEAST, MOST = 0.25, 5
ROW_HEIGHT = 14
HEADING_HEIGHT = 44
MARGIN = 16

INK, FAINT, AHEAD, BEHIND = "#1f2328", "#59636e", "#2f6fb3", "#d4500f"


def text(x: float, y: float, words: str, colour: str = INK, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}"{attributes}>{escape(words)}</text>'


def offset(ratio: float) -> float:
    return DOUBLING * math.log2(min(max(ratio, LEAST), MOST))


def height_of(outcome: Outcome) -> int:
    return HEADING_HEIGHT + ROW_HEIGHT * len(outcome.rows) + MARGIN


def panel(outcome: Outcome) -> Iterator[str]:
    target, rows = outcome.target, outcome.rows
    yield text(0, 14, target.what, attributes=' font-size="13" font-weight="bold"')
    yield text(0, 30, f"against {target.against}; geometric mean {figure(mean(rows))}", FAINT)
    top, depth = HEADING_HEIGHT - 4, ROW_HEIGHT * len(rows)
    if target.floor:
        x = AXIS + offset(target.floor)
        yield f'<path d="M{x:.1f} {top}v{depth}" stroke="{FAINT}" stroke-dasharray="2 2"/>'
    for index, row in enumerate(reversed(rows)):
        y, length = top + ROW_HEIGHT * index, offset(row.ratio)
        colour = BEHIND if round(row.ratio, 2) < 1 else AHEAD
        yield text(NAMES_END, y + 11, row.name, attributes=' text-anchor="end"')
        yield f'<path d="M{AXIS} {y + 7}h{length:.1f}" stroke="{colour}" stroke-width="10"/>'
        yield text(AXIS + max(length, 0) + 4, y + 11, figure(row.ratio), colour)
    yield f'<path d="M{AXIS} {top}v{depth}" stroke="{INK}"/>'


def draw(outcomes: list[Outcome]) -> str:
    legend = (
        f"Times as fast as the peer, on a logarithmic scale that ends at {LEAST} and {MOST}. "
        "Orange is below 1. A dashed line is the least that the target allows."
    )
    parts = [text(MARGIN, MARGIN + 8, legend, FAINT, ' font-size="12"')]
    bottoms = [3 * MARGIN] * COLUMNS
    for outcome in outcomes:
        column = bottoms.index(min(bottoms))
        corner = f"{MARGIN + PANEL_WIDTH * column} {bottoms[column]}"
        parts += [f'<g transform="translate({corner})">', *panel(outcome), "</g>"]
        bottoms[column] += height_of(outcome)
    width, height = COLUMNS * PANEL_WIDTH + 2 * MARGIN, max(bottoms)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11">'
    )
    background = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([opening, background, *parts, "</svg>\n"])
