// The dice tray and the card reader.

import { die, dieName } from "../common/dice.js";
import { byId, fill, grouped, h, update } from "../common/dom.js";
import { randomHex } from "../common/link.js";
import { send } from "./line.js";

const felt = h("div.felt", h("p", "Nothing thrown yet"));
let blank;

export function showTray(tray, possible) {
  update(byId("tray"), tray, () => [
    heading("Dice tray", "tray", tray.plugged, possible),
    tray.plugged
      ? trayControls(tray)
      : about("Throw the dice yourself, as over a real reader.", possible),
  ]);
}

export function showCards(cards, possible) {
  if (!blank || cards.tags.some((tag) => tag.uid === blank)) blank = `04${randomHex(6)}`;
  update(byId("cards"), cards, () => [
    heading("Card reader", "cards", cards.plugged, possible),
    cards.plugged ? cardControls(cards) : about("Teach tags, then tap them to answer.", possible),
  ]);
}

function heading(title, reader, plugged, possible) {
  const onclick = () => send({ do: "plug", reader, plugged: !plugged });
  const button = h(
    "button",
    { onclick, "data-key": "plug", disabled: !possible },
    plugged ? "Unplug" : "Plug in",
  );
  return h("div.spread", h("h2", h("span.led", { class: plugged && "on" }), title), button);
}

const about = (text, possible) =>
  h("p.soft", possible ? text : "Virtual readers need Linux, macOS or WSL.");

async function throwDice(command) {
  const told = await send(command);
  if (told)
    fill(
      felt,
      told.thrown.map((thrown) => die(thrown.die, thrown.face)),
    );
}

function trayControls({ asked, dice, real_dice }) {
  const all = {
    onclick: () => throwDice({ do: "throw_asked" }),
    disabled: !asked.length,
    "data-key": "asked",
  };
  const loose = Object.keys(dice).map((name) => {
    const onclick = () => throwDice({ do: "throw", die: name, face: null });
    const label = `Throw a ${dieName(name)}`;
    return h(
      "button.bare",
      { onclick, "aria-label": label, "data-key": name },
      die(name),
      h("small", name),
    );
  });
  return [
    felt,
    real_dice
      ? h("button.primary", all, asked.length ? `Throw ${asked.join(" ")}` : "No roll is asked for")
      : h(
          "button.primary",
          { onclick: () => send({ do: "real_dice" }) },
          "The companion is rolling: use the tray",
        ),
    h("div.loose", loose),
  ];
}

function cardControls({ tags }) {
  const card = (uid, label, kind) =>
    h(
      "button.tag",
      { class: kind, onclick: () => send({ do: "tap", uid }), "data-key": uid },
      label,
    );
  return [
    h(
      "div.blanks",
      card(blank, "Blank tag", "blank"),
      h("p.soft", "Tap it twice, then say on the device what it is."),
    ),
    grouped(tags, (tag) => tag.box).map(([box, taught]) => [
      h("h3.eyebrow", box),
      h(
        "div.wrap",
        taught.map((tag) => card(tag.uid, tag.label)),
      ),
    ]),
  ];
}
