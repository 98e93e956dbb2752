// Builds elements. Strings only ever become text nodes, so a name can never be markup.

const SVG = "http://www.w3.org/2000/svg";

/** h("button.primary", {onclick: go}, "Start") */
export const h = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);
export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS(SVG, name), tag, rest);
export const byId = (id) => document.getElementById(id);

/** Replace the children, and keep the keyboard on whichever new one has the same data-key. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const drawn = new WeakMap();

/** Fill an element only if its data has changed, so that a finger on it is not disturbed. */
export function update(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(parent) === text) return false;
  drawn.set(parent, text);
  fill(parent, draw(data));
  return true;
}

/** [[key, items], ...] in the order in which each key first appears. */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "class") classes.push(...present([value]));
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

const present = (items) =>
  items.flat(Infinity).filter((item) => item != null && item !== false && item !== "");
