/**
 * Measures every visible text, and the number of every tile.
 * @returns {string[]} what is under 12 pixels, cut off or covered
 */
export function illegible() {
  const LEAST_PX = 12;
  const BADGES = ".count, .holding span, .bracket span, .seat-mark, .unread, .ring";
  const SOLIDS = `${BADGES}, .tile, .seat, .button, .bar .icon, #chat, #waiting, #coach`;
  const root = document.querySelector("dialog:modal") ?? document.body;
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !lineOf(element).some((each) => getComputedStyle(each).clipPath === "inset(50%)");
  const lineOf = (element) => (element ? [element, ...lineOf(element.parentElement)] : []);
  const nameOf = (element) => element.id || element.getAttribute("class") || element.localName;
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;
  const inset = ({ left, right, top, bottom }, x, above, below = above) => ({
    left: left + x,
    right: right - x,
    top: top + above,
    bottom: bottom - below,
  });
  const faults = new Set();

  /** The part of a box that its ancestors let be seen. What can be scrolled to is not cut off. */
  function visiblePart(element, box, label) {
    let part = box;
    for (const each of lineOf(element)) {
      const { overflowX, overflowY, position, display } = getComputedStyle(each);
      if (overflowX !== "visible" && display !== "inline") {
        const seen = common(part, each.getBoundingClientRect());
        const lostWidth = part.right - part.left - (seen.right - seen.left);
        const lostHeight = part.bottom - part.top - (seen.bottom - seen.top);
        const isCut = (lostWidth > 0.5 && overflowX !== "auto") || (lostHeight > 1 && overflowY !== "auto");
        if (label && isCut) faults.add(`${label} is cut off`);
        part = seen;
      }
      if (position === "fixed" || !hasArea(part)) break;
    }
    return part;
  }

  const marks = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.closest("textarea, select") || !isShown(element)) continue;
    const label = `"${data.trim().slice(0, 30)}" (${nameOf(element)})`;
    const scale = element instanceof SVGElement ? element.getScreenCTM().a : 1;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < LEAST_PX - 0.01) faults.add(`${label} is ${size.toFixed(1)} px`);
    const range = new Range();
    range.selectNode(walker.currentNode);
    for (const line of range.getClientRects()) {
      const ink = inset(line, 0, Math.max(0, line.height - size * 0.8) / 2);
      marks.push({ element, label, box: visiblePart(element, ink, label) });
    }
  }
  for (const element of root.querySelectorAll(".tile[data-tile]:not(.down, .stack > :not(:last-child))")) {
    if (!isShown(element)) continue;
    const [box, label] = [element.getBoundingClientRect(), `tile ${element.dataset.tile}`];
    const margin = box.width * (element.dataset.tile.length > 2 ? 0.13 : 0.28);
    const number = inset(box, margin, box.height * 0.14, box.height * 0.9 - box.width * 0.64);
    marks.push({ element, label, box: visiblePart(element, number, label) });
  }

  const solids = [...root.querySelectorAll(SOLIDS)].filter(isShown).map((element) => {
    return { element, label: nameOf(element), box: visiblePart(element, element.getBoundingClientRect()) };
  });
  for (const [index, mark] of marks.entries()) {
    // A badge has a ground of its own, a pile is a heap, and the clock lies over the face but under its badge.
    const others = mark.element.closest(BADGES) ? solids.filter((each) => each.element.matches(BADGES)) : solids;
    for (const other of [...marks.slice(index + 1), ...others]) {
      if (!hasArea(common(mark.box, other.box)) || other.element.contains(mark.element)) continue;
      if (mark.element.closest(".stack")?.matches("button") && other.element.matches(".tile")) continue;
      if (mark.element.matches(".avatar, .holding span") && other.element.matches(".ring")) continue;
      faults.add(`${mark.label} is covered by ${other.label}`);
    }
  }
  return [...faults];
}
