// What the engine knows of a maze, in plain words, and the command that makes it.
import { $, element, say } from "../../writing/web/assets/shared/dom.js";
import { download } from "../../writing/web/assets/shared/files.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";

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

function inputButton([name, text]) {
  const button = element("button", { "data-icon": "save" }, name);
  button.addEventListener("click", () => download(name, new Blob([text], { type: "text/plain" })));
  return button;
}

export function showFacts({ size, moves, fences, measures, command, files }, advice) {
  const parts = [size.replace("x", " × "), moves && `${moves} moves`, fences && `${fences} fences`];
  $("summary").textContent = parts.filter(Boolean).join(", ");
  $("measures").replaceChildren(...Object.entries(measures).map(measure));
  $("advice").textContent = advice.join(" ");
  $("advice").hidden = !advice.length;
  // A line may break between the words, but not at the dashes inside one.
  const words = command.split(" ").flatMap((word) => [" ", element("span", {}, word)]);
  $("command").replaceChildren(...words.slice(1));
  $("inputs").replaceChildren(...Object.entries(files).map(inputButton));
  addIcons($("inputs"));
}

export function tellProof({ unique, moves }, unsaved) {
  if (!unique)
    say(`This maze has ${moves === null ? "no solution" : "more than one solution"}.`, "bad");
  else if (unsaved)
    say("The browser refused to keep this maze, so download it before you leave.", "warn");
  else say("Checked: this maze has exactly one solution.", "good");
}
