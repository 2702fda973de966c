// The drawings that other tabs hold, or held when they were closed.
import { $, counted, element } from "../shared/dom.js";
import { isBlank } from "./drawing.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function offerOtherTabs(history) {
  function offer({ state, time }) {
    const what = `${counted(state.route.length, "cell")} on ${state.rows} × ${state.cols}`;
    const button = element("button", {}, `${what}, ${WHEN.format(time)}`);
    button.addEventListener("click", () => history.commit(state));
    return button;
  }

  function show() {
    if (history.present !== history.settled) return;
    const found = history.elsewhere().filter(({ state }) => !isBlank(state));
    $("other-tabs").hidden = !found.length;
    $("other-tabs").lastElementChild.replaceChildren(...found.map(offer));
  }

  history.onChange(show);
  history.onElsewhere(show);
  show();
}
