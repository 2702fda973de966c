// What the engine knows of a maze, in plain words, and the command that makes it.
import { $, counted, element } from "../../writing/web/assets/shared/dom.js";
import { download } from "../../writing/web/assets/shared/files.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { unpacked } from "./engine.js";

const MEANINGS = {
  coverage: "of spare cells can be reached",
  traps: "of steps offer a long wrong turn",
  effort: "of spare cells get tried in vain",
  pincer: "if you work from both ends",
};

function measure([name, share]) {
  const percent = `${Math.round(100 * share)}%`;
  const bar = element("div", { class: "bar", style: `--share: ${percent}` });
  return element("div", { title: name }, element("b", {}, percent), ` ${MEANINGS[name]}`, bar);
}

function inputButton(name, blob) {
  const button = element("button", { "data-icon": "save" }, name);
  button.addEventListener("click", () => download(name, blob));
  return button;
}

function showCommand({ command, files, pictures }) {
  // A line may break between the words, but not at the dashes inside one.
  const words = command.split(" ").flatMap((word) => [" ", element("span", {}, word)]);
  $("command").replaceChildren(...words.slice(1));
  $("inputs").replaceChildren(
    ...Object.entries(files).map(([name, text]) =>
      inputButton(name, new Blob([text], { type: "text/plain" })),
    ),
    ...pictures.map((file) => inputButton(file.name, unpacked(file))),
  );
  addIcons($("inputs"));
}

export function showFacts(facts, advice) {
  const { size, moves, fences, measures, details } = facts;
  const counts = [moves && counted(moves, "move"), fences && counted(fences, "fence")];
  $("summary").textContent = [size.replace("x", " × "), ...counts].filter(Boolean).join(", ");
  $("measures").replaceChildren(...Object.entries(measures).map(measure));
  $("advice").textContent = advice.join(" ");
  $("advice").hidden = !advice.length;
  const record = Object.entries(details).map((pair) => pair.join(": "));
  $("record").textContent = record.join("; ");
  $("details").hidden = !record.length;
  showCommand(facts);
}
