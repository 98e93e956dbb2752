// A name: typed, or picked from the suggestions that fit what has been typed so far.

import { fill, h } from "../common/dom.js";
import { parts } from "./parts.js";

export function name({ question, show, suggestions }, { answer }) {
  const offered = h("div.choices.tiles", { "--across": 3 });
  const done = () => answer(input.value);
  const input = h("input", {
    placeholder: "A name",
    "aria-label": question,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "done",
    oninput: suggest,
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && done(),
  });

  function suggest() {
    const typed = input.value.trim().toLowerCase();
    const fitting = suggestions.filter((word) => word.toLowerCase().startsWith(typed));
    fill(
      offered,
      fitting.map((word) => h("button", { onclick: () => answer(word) }, word)),
    );
  }

  suggest();
  return {
    show: parts(show),
    controls: [h("div.adding", input, h("button.primary", { onclick: done }, "OK")), offered],
  };
}
