// Fit pictures, tables and formulas to the width of the screen.

import { cloneTemplate, createElement, getElements, say } from "./dom.js";

const MIN_LABEL_PIXELS = 11;

/** @param {Element} block */
function isOverflowing(block) {
  return block.scrollWidth > block.clientWidth;
}

/** Set a minimum width at which the smallest label is `MIN_LABEL_PIXELS` high.
 * @param {SVGSVGElement} picture */
function setMinimumWidth(picture) {
  const labels = [...picture.querySelectorAll("text")];
  const fontSize = Math.min(...labels.map((label) => Number(label.getAttribute("font-size"))));
  const width = Math.ceil((picture.viewBox.baseVal.width * MIN_LABEL_PIXELS) / fontSize);
  picture.style.minWidth = `${width}px`;
}

/** Copy each column's heading into its cells, where the stacked layout shows it.
 * @param {HTMLElement} block */
function labelCells(block) {
  if (block.querySelector(".cell-label")) return;
  const headings = getElements("thead tr > *", block);
  for (const row of getElements("tbody tr, tfoot tr", block)) {
    for (const [index, cell] of [...row.children].entries()) {
      if (!cell.hasChildNodes()) continue;
      const value = createElement("span", { className: "cell-value" });
      value.append(...cell.childNodes);
      const innerHTML = headings[index]?.innerHTML ?? "";
      cell.append(
        createElement("span", { className: "cell-label", ariaHidden: "true", innerHTML }),
        value,
      );
    }
  }
}

/** Keep the last column of a wide table, which holds the result, on the screen.
 *
 * A solution's table is stacked, one row under another. A problem's data is compared down its
 * columns, so it stays a grid, and scrolls under its pinned last column.
 * @param {HTMLElement[]} tables */
function fitTables(tables) {
  for (const table of tables) table.classList.remove("compact", "stacked", "pinned");
  for (const table of tables.filter(isOverflowing)) table.classList.add("compact");
  for (const table of tables.filter(isOverflowing)) {
    const isSolution = table.closest(".steps") !== null;
    if (isSolution) labelCells(table);
    table.classList.add(isSolution ? "stacked" : "pinned");
  }
}

/** Fit each block under `root` to the screen. One that is still too wide scrolls, by keyboard too.
 * @param {PracticeSet} set @param {Element} root */
export function fitContent(set, root) {
  for (const picture of root.querySelectorAll("svg")) setMinimumWidth(picture);
  for (const notice of getElements(".sideways", root)) notice.remove();
  const tables = getElements(".table", root);
  const offsets = tables.map((table) => table.scrollLeft);
  fitTables(tables);
  for (const [index, table] of tables.entries()) table.scrollLeft = offsets[index];
  for (const block of getElements(".prose > *, .picture, .scrolls", root).filter(isOverflowing)) {
    // A tree's root is in the middle, and must be in view at first.
    const isRootHidden = block.scrollWidth > block.clientWidth * 1.5;
    if (isRootHidden && block.matches(".picture:not([tabindex])")) {
      block.scrollLeft = (block.scrollWidth - block.clientWidth) / 2;
    }
    block.tabIndex = 0;
    if (block.matches(".picture, .table")) {
      block.prepend(cloneTemplate("sideways", { sideways: say(set, "scrolls") }));
    }
  }
}
