// Small conveniences for the document. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

/** What Python put into the page. */
export const data = JSON.parse($("data").textContent);

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  return node;
}

export function element(tag, attributes = {}, ...children) {
  const node = setAttributes(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

/** Show a message in the status line. `mood` is "", "good", "warn" or "bad". */
export function say(text, mood = "", node = $("status")) {
  if (node.textContent !== text) node.textContent = text;
  node.dataset.mood = mood;
}

export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    $(id).addEventListener("click", () => action());
  }
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
