"""Where things are in a page that a browser shows."""

# The words that leave their chart or run into other words.
BAD_LABELS = """() => [...document.querySelectorAll(".plot svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("tspan")]
        .map((line) => [line.textContent, line.getBoundingClientRect()])
        .filter(([, box]) => box.width);
    const outside = (box) => box.left < frame.left - 1 || box.right > frame.right + 1
        || box.top < frame.top - 2 || box.bottom > frame.bottom + 2;
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
        && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    return labels
        .filter(([, box]) => outside(box) || labels.some(([, other]) => meet(box, other)))
        .map(([text]) => `${svg.ariaLabel}: ${text}`);
})"""

# The words of ordinary length that a table breaks over two lines.
BROKEN_WORDS = """() => [...document.querySelectorAll("td, td *")]
    .flatMap((cell) => [...cell.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE))
    .flatMap((node) => [...node.data.matchAll(/(?<!\\S)[A-Za-z]{2,12}(?!\\S)/g)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }))
    .map(([word]) => word)"""


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
