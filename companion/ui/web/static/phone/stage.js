// The open question, with its lesson, its controls and its rule.

import { fill, h } from "../common/dom.js";
import { choose } from "./choose.js";
import { name } from "./name.js";
import { number } from "./number.js";
import { roll } from "./roll.js";

const CONTROLS = { choose, name, number, roll };

/** Draws it in `stage`. `act(verb, fields, began)` sends a command. Returns what each key does. */
export function drawStage(stage, state, act) {
  const { prompt, swipes, unfolded } = state;
  const ways = {
    answer: (answer) => act("answer", { answer }),
    rollForMe: () => act("roll"),
    unfolded,
    pick: (path) => act("pick", { path }),
    swipes,
    swipe: (start, end, began) => act("swipe", { start, end }, began),
  };
  const drawn = prompt ? CONTROLS[prompt.kind](prompt, ways) : elsewhere(state);
  fill(
    stage,
    prompt?.private && h("p.badge", "Only you"),
    h("h2.question", { tabindex: -1 }, prompt?.question ?? drawn.question),
    prompt?.lesson && lesson(prompt.lesson, () => act("skip_lessons")),
    drawn.show,
    drawn.controls,
    prompt?.rule && h("details.rule", h("summary", "The rule for this step"), h("p", prompt.rule)),
  );
  stage.classList.toggle("secret", Boolean(prompt?.private));
  stage.classList.toggle("prose", prompt?.show.some(({ text }) => text?.length > 70) ?? false);
  return drawn.onKey;
}

const lesson = (text, skip) =>
  h(
    "aside.lesson",
    { "aria-label": "New step" },
    h("p", text),
    h("button.bare", { onclick: skip }, "Skip all lessons"),
  );

/** A question that this phone may not see. */
function elsewhere({ audience, game, you }) {
  return {
    question: `A step for ${game.players[audience]}`,
    show: h("p.text", "It is secret, so it is on their own phone and on the device."),
    controls: !you.free && h("a.button", { href: "#/pair" }, "Take a seat"),
  };
}

/** The same for as long as something half typed is still an answer to it. */
export function entryOf({ prompt, game, heading }) {
  if (prompt?.kind !== "name" && prompt?.kind !== "number") return null;
  // In a grid, others write meanwhile.
  return JSON.stringify([prompt.key, prompt.question, game?.id, game?.grid ? heading : game?.moves]);
}
