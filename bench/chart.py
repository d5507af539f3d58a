"""Draw the ratios to simdjson in `make bench`'s tables as bars. Usage: chart.py < MARKDOWN > SVG"""

import math
import sys
from collections.abc import Iterable, Iterator
from html import escape

SERIES = {
    "tenon / simdjson": ("generated parser", "#1f5fa8"),
    "small / simdjson": ("with --small", "#9dbfe3"),
}
GUIDES = {1: "simdjson", 2: "twice"}
WIDTH, LEFT, RIGHT, TOP, BAR, ROW = 760, 170, 50, 76, 11, 30
Row = tuple[str, list[float]]


def read_rows(lines: Iterable[str]) -> Iterator[Row]:
    """Yield each table's title with no ratios, and then its workloads."""
    title = ""
    columns: list[int] = []
    for line in lines:
        cells = [cell.strip(" *") for cell in line.strip().strip("|").split("|")]
        if not line.startswith("|"):
            title, columns = line.strip("# \n") if line.startswith("#") else title, []
        elif set(SERIES) <= set(cells):
            columns = [cells.index(name) for name in SERIES]
            yield title, []
        elif columns and not cells[0].startswith("-"):
            yield cells[0], [float(cells[column]) for column in columns]


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{BAR}" fill="{colour}"/>'


def draw_row(row: Row, y: int, scale: float) -> Iterator[str]:
    name, ratios = row
    if not ratios:
        yield text(12, y + 20, name, 'font-weight="bold"')
        return
    yield text(LEFT - 8, y + BAR + 4, name, 'text-anchor="end"')
    for i, (ratio, (_, colour)) in enumerate(zip(ratios, SERIES.values(), strict=True)):
        yield bar(LEFT, y + i * BAR, ratio * scale, colour)
        ink = "#b3261e" if ratio < 1 else "#222"
        yield text(
            LEFT + ratio * scale + 4,
            y + i * BAR + 9,
            f"{ratio:.2f}",
            f'font-size="10" fill="{ink}" stroke="#fff" stroke-width="3" paint-order="stroke"',
        )


def draw(rows: list[Row]) -> Iterator[str]:
    most = max(*GUIDES, *(ratio for _, ratios in rows for ratio in ratios))
    scale, height = (WIDTH - LEFT - RIGHT) / (math.ceil(2 * most) / 2), TOP + ROW * len(rows) + 10
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#222">'
    )
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield text(12, 24, "Throughput as a multiple of simdjson On-Demand", 'font-size="15" font-weight="bold"')
    for i, (label, colour) in enumerate(SERIES.values()):
        yield bar(12 + 150 * i, 36, BAR, colour) + text(28 + 150 * i, 46, label)
    for ratio, label in GUIDES.items():
        x = LEFT + ratio * scale
        yield text(x, TOP - 6, f"{ratio}: {label}", 'text-anchor="middle"')
        yield f'<path d="M{x:.1f} {TOP}V{height - 10}" stroke="#555" stroke-dasharray="4 3"/>'
    for i, row in enumerate(rows):
        yield from draw_row(row, TOP + ROW * i, scale)
    yield "</svg>"


if __name__ == "__main__":
    found = list(read_rows(sys.stdin))
    if not found:
        sys.exit("no table with ratios to simdjson on standard input")
    print("\n".join(draw(found)))
