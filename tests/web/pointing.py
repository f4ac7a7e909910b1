"""The mouse on a page's camera picture. Points are in shares of the picture."""

_ON_SCREEN = """(layer, [across, down]) => {
    const {width, height} = layer.viewBox.baseVal;
    const point = new DOMPoint(across * width, down * height);
    const {x, y} = point.matrixTransform(layer.getScreenCTM());
    return [x, y];
}"""


def on_screen(page, point):
    return page.locator("#play-area").evaluate(_ON_SCREEN, list(point))


def tap(page, point):
    page.mouse.click(*on_screen(page, point))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=3)
    page.mouse.up()
