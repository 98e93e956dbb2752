// A passing word, which a screen reader also hears.

import { byId, fill, h } from "./dom.js";
import { Refused } from "./link.js";

let timer;

export function toast(text, { bad = false } = {}) {
  fill(byId("toast"), h("p", { class: bad && "bad" }, text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(byId("toast")), 2500 + 60 * text.length);
}

export const reason = (error) =>
  error instanceof Refused ? error.message : "The companion did not answer";

export const complain = (error) => toast(reason(error), { bad: true });
