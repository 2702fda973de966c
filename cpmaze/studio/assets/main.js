// The studio: set each part going.
import { offerOtherTabs } from "../../writing/web/assets/editor/other-tabs.js";
import { addIcons } from "../../writing/web/assets/shared/icons.js";
import { offerBackup } from "./backup.js";
import { offerBooklet } from "./booklet.js";
import { offerBuilding } from "./building.js";
import { offerChoices } from "./choices.js";
import { offerMaking } from "./making.js";
import { offerMaze } from "./maze.js";
import { offerMore } from "./more.js";
import { onNotes } from "./notes.js";
import { fitted } from "./outline.js";
import { offerTools } from "./palette.js";
import { ignoreStrayPresses } from "./presses.js";
import { offerRecoloring } from "./recolor.js";
import { offerSheet } from "./sheet.js";
import { refresh } from "./shelf.js";
import { history } from "./sketch.js";
import { markStep, onStep, STEPS, showStep } from "./steps.js";
import { forgetTask, moveOn, stopIfOutdated } from "./task.js";
import { offerUndo } from "./undoing.js";
import { watchSketch } from "./verdict.js";

history.onChange(() => {
  moveOn();
  stopIfOutdated(history.present);
  fitted();
});
onNotes(moveOn);
for (const name of STEPS) onStep(name, forgetTask);

markStep();
addIcons();
ignoreStrayPresses();
offerTools();
offerChoices();
offerMaking();
offerBuilding();
offerOtherTabs(history);
offerSheet();
offerMaze();
offerRecoloring();
offerMore();
offerBooklet();
offerUndo();
offerBackup();
watchSketch();
fitted();
refresh().finally(showStep);
