"""A drawing as SVG, with no style attributes, so it passes the Content-Security-Policy."""

from html import escape

from .shapes import Circle, Drawing, Line, Point, Polygon, Shape


def to_svg(drawing: Drawing) -> str:
    box = " ".join(map(_number, drawing.box))
    body = "".join(map(_element, drawing.shapes))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-linejoin="round" stroke-linecap="round" '
        f'font-family="system-ui, sans-serif" font-weight="700" text-anchor="middle">{body}</svg>'
    )


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _points(points: list[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _paint(fill: str, stroke: str, width: float) -> str:
    outline = "" if stroke == "none" else f' stroke="{escape(stroke)}" stroke-width="{width:g}"'
    return f'fill="{escape(fill)}"{outline}'


def _element(shape: Shape) -> str:
    if isinstance(shape, Polygon):
        space = f' data-space="{shape.space}"' if shape.space else ""
        return f'<polygon points="{_points(shape.points)}" {_paint(shape.fill, shape.stroke, shape.width)}{space}/>'
    if isinstance(shape, Line):
        return f'<polyline points="{_points(shape.points)}" {_paint("none", shape.stroke, shape.width)}/>'
    x, y = map(_number, shape.centre)
    if isinstance(shape, Circle):
        paint = _paint(shape.fill, shape.stroke, shape.width)
        return f'<circle cx="{x}" cy="{y}" r="{_number(shape.radius)}" {paint}/>'
    # Set large and scaled down, because browsers lay out text under one unit high badly.
    return (
        f'<text transform="translate({x} {y}) scale({shape.size / 20:.4f})" y="7" font-size="20" paint-order="stroke" '
        f"{_paint(shape.fill, shape.halo, 5)}>{escape(shape.text)}</text>"
    )
