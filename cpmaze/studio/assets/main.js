// The studio: set each part going.
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { offerBooklet, showBooklet } from "./booklet.js";
import { offerChoices } from "./choices.js";
import { offerMaking } from "./making.js";
import { offerMaze, showMaze } from "./maze.js";
import { offerTools } from "./palette.js";
import { watchSheet } from "./sheet.js";
import { loadShelf } from "./shelf.js";
import { history } from "./sketch.js";
import { markStep, onStep, STEPS, showStep } from "./steps.js";
import { moveOn } from "./task.js";
import { watchSketch } from "./verdict.js";

history.onChange(moveOn);
for (const name of STEPS) onStep(name, moveOn);

markStep();
addIcons();
offerTools();
offerChoices();
offerMaking();
offerMaze();
offerBooklet();
watchSketch();
watchSheet(() => {
  moveOn();
  showMaze();
  showBooklet();
});
loadShelf().finally(showStep);
