// Line icons for the elements that have a data-icon attribute.

const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  repeat: "m17 3 3 3-3 3m3-3H8a4 4 0 0 0-4 4v1m3 10-3-3 3-3m-3 3h12a4 4 0 0 0 4-4v-1",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  closer: "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6m-3-3v6",
  further: "M10 3a7 7 0 1 0 .01 0M15 15l6 6M7 10h6",
  whole: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  route: "M4 19h6v-7h5V5h5",
  holes: "M4 4h8v8h8v8H4zM16 4h4v4",
  pins: "M12 21c-4-5-6-8-6-11a6 6 0 0 1 12 0c0 3-2 6-6 11zm0-12a1 1 0 1 0 .01 0",
  unpin: "M12 21c-4-5-6-8-6-11a6 6 0 0 1 12 0c0 3-2 6-6 11zM3 3l18 18",
  fences: "M5 20V7l2-3 2 3v13m6 0V7l2-3 2 3v13M2 10h20M2 16h20",
  fence: "M20 3v18M18 3v18M4 7h9v10H4z",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11m-5-5 5 5 5-5M4 20h16",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01m3.49 3.5h.01",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 4M16 9h.01",
};

export function addIcons(root = document) {
  for (const node of root.querySelectorAll("[data-icon]")) {
    const path = `<path d="${PATHS[node.dataset.icon]}"/>`;
    const icon = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${path}</svg>`;
    node.insertAdjacentHTML("afterbegin", icon);
    if (node.hasAttribute("aria-label")) node.title = node.getAttribute("aria-label");
  }
}
