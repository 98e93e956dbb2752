// The parts that prompts and panels are made of. None of them knows a game.

import { die, dieName } from "../common/dice.js";
import { h, svg } from "../common/dom.js";
import { board } from "./board.js";
import { picture } from "./picture.js";

const DRAW = {
  text: ({ text }) => h("p.text", text),
  big: ({ text }) => h("p.big", { class: /\S{15}/.test(text) && "long" }, text),
  dice: ({ dice }) => h("ul.dice", dice.map(rolled)),
  rows: ({ rows, total }) =>
    h(
      "dl.rows",
      { class: total && "summed" },
      rows.map(([label, value]) => h("div", h("dt", label), h("dd", value))),
    ),
  board,
  code,
  picture,
};

const NUMBERED = /^(\d+)[.)] /;

/** `onBoard` says what a tap or a swipe on a board does: see board.js. */
export function parts(shown, onBoard) {
  const drawn = [];
  for (const part of shown) {
    const number = part.kind === "text" && NUMBERED.exec(part.text);
    if (!number) drawn.push(DRAW[part.kind](part, onBoard));
    else {
      if (!drawn.at(-1)?.matches(".steps")) drawn.push(h("ol.steps"));
      drawn.at(-1).append(h("li", { value: number[1] }, part.text.replace(NUMBERED, "")));
    }
  }
  return drawn;
}

export const panel = ({ title, parts: shown, secret }) =>
  h(
    "section.card.stack.panel",
    { class: secret && "secret" },
    h("div.spread", h("h2", title), secret && h("span.badge", "Only you")),
    parts(shown),
  );

/** With `company`, it marks whose turn it is, and which seat is `company.you`. */
export const scores = (all, company) =>
  h(
    "ul.scores",
    { "aria-label": "Scores", "--across": all.length > 4 ? 3 : all.length },
    all.map((each, seat) => score(each, company && each.active, seat === company?.you)),
  );

function score({ name, shown, winner, secret, out, bot }, active, mine) {
  const [kind, flag] = winner
    ? ["winner", "★ wins"]
    : out
      ? ["out", "✕ out"]
      : active
        ? ["active", "▴ turn"]
        : [];
  return h(
    "li",
    { class: kind },
    h("span.name", name, bot && h("small", `${bot} bot`)),
    h(
      "strong",
      shown ?? [h("span", { "aria-hidden": "true" }, "•••"), h("span.unseen", "hidden")],
    ),
    h(
      "span.flags",
      flag && h("span.flag", flag),
      mine && h("span.mine", secret ? "only you" : "you"),
    ),
  );
}

function rolled({ die: name, face, picked }) {
  const caption = [name !== "slip" && dieName(name), picked && h("span.unseen", "picked")];
  return h("li", { class: picked && "picked" }, die(name, face), h("small", caption));
}

function code({ text, modules }) {
  const dots = modules.flatMap((row, y) =>
    [...row].map((dot, x) => (+dot ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-4 -4 ${modules.length + 8} ${modules.length + 8}`;
  return svg(
    "svg.code",
    { viewBox, role: "img", "aria-label": text },
    svg("path", { d: dots.join("") }),
  );
}
