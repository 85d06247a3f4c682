// Tracing one work's links in the citation graph. The picture and its links work without this.
"use strict";
(() => {
  const graph = document.getElementById("graph");
  const caption = document.getElementById("caption");
  const advice = caption.textContent;
  const nodes = [...graph.querySelectorAll(".node")];
  const lines = [...graph.querySelectorAll(".lines path")];
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let isTouch = false;
  let tapped = null;

  function trace(node) {
    const key = node?.dataset.key;
    const near = new Set([key]);
    for (const line of lines) {
      const { from, to } = line.dataset;
      if (line.classList.toggle("lit", from === key || to === key)) near.add(from).add(to);
    }
    for (const other of nodes) other.classList.toggle("lit", near.has(other.dataset.key));
    graph.classList.toggle("tracing", Boolean(node));
    caption.textContent = node ? node.getAttribute("aria-label") + (isTouch ? " Tap again to open." : "") : advice;
  }

  function placeOf(node) {
    const circle = node.querySelector("circle");
    return [circle.cx.baseVal.value, circle.cy.baseVal.value];
  }

  function nearest(node, [right, down]) {
    const [x, y] = placeOf(node);
    const ahead = nodes
      .map((other) => [other, ...placeOf(other)])
      .filter(([, a, b]) => (right ? (a - x) * right > 0 : a === x && (b - y) * down > 0))
      .map(([other, a, b]) => [other, Math.hypot(a - x, b - y)]);
    return ahead.sort((one, other) => one[1] - other[1])[0]?.[0];
  }

  for (const node of nodes) {
    // The graph is one stop for Tab, and the arrow keys move within it.
    node.tabIndex = node === nodes[0] ? 0 : -1;
    node.addEventListener("pointerenter", (event) => (isTouch = event.pointerType === "touch") || trace(node));
    node.addEventListener("pointerleave", () => isTouch || trace(null));
    node.addEventListener("focus", () => {
      for (const other of nodes) other.tabIndex = other === node ? 0 : -1;
      trace(node);
    });
    node.addEventListener("blur", () => trace((tapped = null)));
    // A finger cannot hover, so its first tap traces and its second opens.
    node.addEventListener("click", (event) => {
      if (!isTouch || tapped === node) return;
      event.preventDefault();
      trace((tapped = node));
    });
    node.addEventListener("keydown", (event) => {
      isTouch = false;
      if (!STEPS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      nearest(node, STEPS[event.key])?.focus();
    });
  }
  graph.addEventListener("click", (event) => event.target.closest(".node") || trace((tapped = null)));
})();
