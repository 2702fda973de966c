// The second step: look at a maze, play it, and download it.
import { $, element, onClicks, say } from "../../writing/web/assets/shared/dom.js";
import { download, offerCopy } from "../../writing/web/assets/shared/files.js";
import { ask, unpacked } from "./engine.js";
import { showFacts, tellProof } from "./facts.js";
import { build } from "./making.js";
import { press } from "./palette.js";
import { settings } from "./sheet.js";
import { current } from "./shelf.js";
import { forEngine } from "./sketch.js";
import { onStep, step } from "./steps.js";
import { complain, isBusy, perform } from "./task.js";

let view = "puzzle";
let latest = null;
let shownId = null;

async function rendered(request) {
  if (view === "play") {
    const page = await unpacked(await ask("export", { ...request, suffix: ".html" })).text();
    const frame = element("iframe", { title: "The maze, to play", srcdoc: page });
    frame.addEventListener(
      "load",
      () => document.activeElement.closest("#views") && frame.contentWindow.focus(),
    );
    return frame;
  }
  const file = await ask("export", { ...request, suffix: ".svg", solution: view === "solution" });
  return element("img", { alt: `The ${view}`, src: `data:image/svg+xml;base64,${file.data}` });
}

export async function showMaze() {
  const item = current();
  if (step() !== "maze") return;
  showControls(item);
  if (!item) return;
  const request = { maze: item.maze, sheet: settings() };
  latest = request;
  try {
    const facts = await ask("describe", {
      ...request,
      sketch: item.sketch && (await forEngine(item.sketch)),
    });
    if (latest !== request) return;
    showFacts(facts, item.advice);
    if (!isBusy() && step() === "maze") tellProof(facts, item.unsaved);
    const picture = await rendered(request);
    if (latest === request) $("shown").replaceChildren(picture);
  } catch (error) {
    if (latest === request) complain(error);
  }
}

function showControls(item) {
  for (const id of ["views", "facts", "others", "terminal"]) $(id).hidden = !item;
  $("pdf").disabled = !item;
  $("another").hidden = !item?.sketch;
  press($("views"), $("views").querySelector(`[data-view=${view}]`));
  if (!item) say("No maze yet.");
  if (item && item.id === shownId) return;
  shownId = item?.id;
  const note = item ? "Drawing…" : "Draw a route and build it, and its maze appears here.";
  $("shown").replaceChildren(element("p", { class: "blank" }, note));
}

/** Download a job's file. */
export function deliver(label, job, request) {
  return perform(label, async (askFor) => {
    const file = await askFor(job, request);
    download(file.name, unpacked(file));
    return `${file.name} is in your downloads.`;
  });
}

function save(name) {
  const [stem, suffix] = name.split(/(?=\.)/);
  const request = {
    maze: current().maze,
    sheet: settings(),
    suffix,
    solution: stem === "solution",
  };
  return deliver(`Making ${name}…`, "export", request);
}

export function offerMaze() {
  onStep("maze", showMaze);
  offerCopy($("copy"), $("command"));
  onClicks({
    pdf: () => save("maze.pdf"),
    export: () => save($("format").value),
    another: () => build(current().sketch, current().fences),
  });
  for (const button of $("views").children) {
    button.addEventListener("click", () => {
      view = button.dataset.view;
      showMaze();
    });
  }
}
