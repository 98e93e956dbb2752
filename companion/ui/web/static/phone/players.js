// The people who play here. Each change is one command, so two phones can type at once.

import { fill, h } from "../common/dom.js";
import { complain, toast } from "../common/toast.js";
import { command, read } from "./api.js";

export async function playersPage() {
  const list = h("ol.stack.people");
  const input = h("input", {
    placeholder: "A name",
    "aria-label": "New player",
    autocomplete: "off",
    autocapitalize: "words",
  });

  async function change(verb, fields) {
    const done = await command(verb, fields);
    await draw().catch(complain);
    return done;
  }

  async function add(event) {
    event.preventDefault();
    const name = input.value;
    input.value = "";
    if (!(await change("add_player", { name }))) input.value ||= name;
  }

  function person(name, place) {
    const rename = async (event) =>
      (await change("rename_player", { name, to: event.target.value })) && toast("Renamed");
    const key = (verb, sign, label, disabled) =>
      h(
        "button",
        {
          onclick: () => change(verb, { name }),
          "aria-label": label,
          "data-key": `${verb} ${name}`,
          disabled,
        },
        sign,
      );
    return h(
      "li",
      h("input", {
        value: name,
        onchange: rename,
        "aria-label": `Player ${place + 1}`,
        "data-key": place,
        autocomplete: "off",
      }),
      key("raise_player", "↑", `Move ${name} up`, place === 0),
      key("remove_player", "✕", `Remove ${name}`),
    );
  }

  async function draw() {
    fill(list, (await read("players")).players.map(person));
  }

  await draw();
  return h(
    "section.card.stack.narrow",
    h("h1", "Who is playing?"),
    h(
      "p.soft",
      "A new game seats them clockwise in this order. A game in play keeps the names that it began with.",
    ),
    list,
    h("form.adding", { onsubmit: add }, input, h("button.primary", "Add")),
  );
}
