// Two reduced hierarchies facing each other, with a line between each two matched tags.

import { addBox, addTagLink, addText, dataOf, keepDrawn, newSvg, redrawFigures } from "./figure.js";
import { similarityColour } from "./matrix.js";
import { percent, shortened, textWidth, wrapped } from "./text.js";

const TREES_TOP = 66;
const SIMILARITY_ROOM = 34;

export function enableSideBySide(figure) {
  const { portals, views } = dataOf(figure);
  const choice = figure.querySelector("select");
  function drawChosen() {
    const { sides } = views[choice?.selectedIndex ?? 0];
    keepDrawn(figure, (plot, width) => drawSideBySide(plot, width, portals, sides));
    redrawFigures();
  }
  choice?.addEventListener("change", drawChosen);
  drawChosen();
}

function drawSideBySide(plot, width, portals, sides) {
  const narrow = width < 600;
  const column = width * (narrow ? 0.4 : 0.37);
  const look = narrow
    ? { size: 11, row: 30, lines: 2, indent: 6 }
    : { size: 13, row: 23, lines: 1, indent: 15 };
  const svg = newSvg(plot, width, TREES_TOP + d3.max(sides, (rows) => rows.length) * look.row + 2);
  const middle = (row) => TREES_TOP + (row + 0.5) * look.row;
  addSimilarityKey(svg);
  const labels = sides.map((rows, side) => {
    const tree = svg.append("g").attr("transform", `translate(${side * (width - column)})`);
    const { name, view } = portals[side];
    addText(tree, shortened(name, column, 13, 700), 0, TREES_TOP - 14, { look: "strong" });
    addOutline(tree, rows, view, { ...look, column, middle });
    return tree.selectAll("a").nodes();
  });
  sides[0].forEach(({ match }, row) => {
    const opposite = sides[1].findIndex(({ tag }) => tag === match);
    if (opposite < 0) return;
    const ends = {
      source: [column + 2, middle(row)],
      target: [width - column - 2, middle(opposite)],
    };
    // In a narrow gap, curves would all run together down its middle.
    const line = svg
      .append("path")
      .attr("class", "thread match")
      .attr("d", narrow ? d3.line()([ends.source, ends.target]) : d3.linkHorizontal()(ends));
    d3.selectAll([labels[0][row], labels[1][opposite]])
      .on("pointerenter focus", () => line.classed("followed", true))
      .on("pointerleave blur", () => line.classed("followed", false));
  });
}

/** Each branch is a box in the colour of its similarity, inside the box of its parent. */
function addOutline(tree, rows, view, { size, row: height, lines, indent, column, middle }) {
  const step = Math.min(indent, column / 4 / (d3.max(rows, ({ depth }) => depth) || 1));
  rows.forEach(({ tag, depth, match, similarity }, row) => {
    const [left, heads] = [depth * step, similarity !== null];
    if (heads) {
      const end = rows.findIndex((other, below) => below > row && other.depth <= depth);
      const span = (end < 0 ? rows.length : end) - row;
      addBox(tree, left, middle(row) - height / 2, column - left, span * height, "branch").attr(
        "fill",
        similarityColour(similarity),
      );
      addText(tree, percent(similarity), column - 4, middle(row), { anchor: "end" }).attr(
        "font-size",
        11,
      );
    }
    const weight = depth === 0 && match ? 700 : 400;
    const name = wrapped(tag, column - left - 8 - heads * SIMILARITY_ROOM, lines, size, weight);
    addText(addTagLink(tree, tag, view), name, left + 5, middle(row), {
      look: match ? null : "connector",
      spacing: 12,
    })
      .attr("font-size", size)
      .attr("font-weight", weight);
  });
}

function addSimilarityKey(svg) {
  const unlike = "No tag in common";
  const left = textWidth(unlike, 11) + 6;
  addText(svg, unlike, 0, 12, { look: "small" });
  d3.range(6).forEach((step) =>
    addBox(svg, left + step * 11, 6, 11, 12).attr("fill", similarityColour(step / 5)),
  );
  addText(svg, "The same tags", left + 72, 12, { look: "small" });
}
