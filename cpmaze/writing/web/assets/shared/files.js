// Files to and from the person's computer, and the clipboard.
import { element } from "./dom.js";

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `chosen` with the files of a hidden input, which `button` opens if there is one. */
export function offerFiles(button, input, chosen) {
  button?.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // or the same file could not be chosen twice
    if (files.length) chosen(files);
  });
}

export function offerCopy(button, source) {
  const label = button.lastElementChild;
  const resting = label.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      label.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      label.textContent = "Press Ctrl+C";
    }
    setTimeout(() => label.replaceChildren(resting), 2000);
  });
}

export function decode(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const marks = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[`${first},${second}`] ?? "utf-8").decode(buffer);
}
