// The table as it is now: the scores, the open question, and what this seat may see.

import { fill, h, update } from "../common/dom.js";
import { choose } from "./choose.js";
import { keepsakes } from "./game.js";
import { number } from "./number.js";
import { panel, scores } from "./parts.js";
import { roll } from "./roll.js";
import { command, takeSeat } from "./api.js";

const CONTROLS = { choose, number, roll };
const SETTLE = 1500; // How long the stream has to bring the prompt that follows a command.
const LOG_LINES = 5;

let onKey;
addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (
    event.target.closest(
      event.key === "Enter" ? "input, select, button, a, summary" : "input, select",
    )
  )
    return;
  const act = onKey?.(event.key);
  if (act) event.preventDefault();
  act?.();
});

export function tablePage() {
  const [head, tally, stage] = [h("header.spread"), h("div.tally"), h("section.card.stack.stage")];
  const [extras, panels, log, dock] = [
    h("div.wrap.extras"),
    h("div.stack"),
    h("div"),
    h("div.dock"),
  ];
  const spoken = h("p.unseen", { "aria-live": "polite" });
  const play = h("div.stack.play", stage, extras);
  const page = h("div.table", head, tally, play, h("div.stack.aside", panels, log), dock, spoken);
  let serial, asked, wholeLog;

  /** One command for each prompt: the second half of a double tap must not be sent. */
  async function act(verb, fields) {
    if (asked === serial) return;
    const mine = (asked = serial);
    const release = () => asked === mine && (asked = stage.ariaBusy = null);
    stage.ariaBusy = "true";
    const done = await command(verb, { serial, ...fields });
    setTimeout(release, done && done.serial !== mine ? SETTLE : 0);
  }

  function ask(prompt) {
    const hadFocus = stage.contains(document.activeElement);
    const question = h("h2.question", { tabindex: -1 }, prompt?.question ?? "Look at the device");
    const drawn = prompt
      ? CONTROLS[prompt.kind](
          prompt,
          (answer) => act("answer", { answer }),
          () => act("roll"),
        )
      : {
          show: h("p.text", "This step is on its own screen. Play goes on here when it is closed."),
        };
    const rule =
      prompt?.rule &&
      h("details.rule", h("summary", "The rule for this step"), h("p", prompt.rule));
    fill(stage, question, drawn.show, drawn.controls, rule);
    onKey = (key) => (page.isConnected && drawn.onKey?.(key)) || undefined;
    stage.classList.toggle(
      "prose",
      prompt?.show.some(({ text }) => text?.length > 70 || /^1\. /.test(text)) ?? false,
    );
    stage.ariaBusy = null;
    stage.dataset.serial = serial;
    if (hadFocus) question.focus({ preventScroll: true });
    else spoken.textContent = question.textContent;
    if (hadFocus && stage.getBoundingClientRect().top < 0) scrollTo(0, 0);
  }

  function logCard(game) {
    const lines = game.log
      .map((line, at) => h("li", { value: game.moves - game.log.length + at + 1 }, line))
      .reverse();
    const more = () => ((wholeLog = true), fill(log, logCard(game)));
    return h(
      "section.card.stack.panel",
      h("h2", "Log"),
      h("ol.log", wholeLog ? lines : lines.slice(0, LOG_LINES)),
      !wholeLog && lines.length > LOG_LINES && h("button", { onclick: more }, "Earlier moves"),
    );
  }

  page.follow = (state) => {
    const { game, you, prompt } = state;
    page.classList.toggle("alone", !game);
    update(head, [state.heading, game?.title, game?.players, you], () => heading(state));
    update(
      tally,
      [game?.scores, you.seat],
      () => game && scores(game.scores, game.players.length > 1 && { you: you.seat }),
    );
    if (state.serial !== serial) {
      serial = state.serial;
      ask(prompt);
    }
    const errands = prompt && !state.in_menu ? state.errands : [];
    update(extras, [errands, game?.bgstats], () => [
      errands.map((label, errand) =>
        h("button", { onclick: () => act("errand", { errand }) }, label),
      ),
      game?.over && [
        h("a.button", { href: `#/game/${game.id}` }, "Chart and replay"),
        keepsakes(game),
      ],
    ]);
    update(panels, besides(game?.panels ?? [], prompt), (shown) => shown.map(panel));
    update(log, [game?.moves, game?.log], () => game?.moves > 0 && logCard(game));
    const [idle, playing] = [!prompt, Boolean(game)];
    update(dock, [idle, playing, game?.can_redo, state.in_menu], () => {
      const key = (verb, label, disabled) =>
        h("button", { onclick: () => act(verb), disabled, "data-key": verb }, label);
      return [
        key("back", "↶ Back", idle),
        game?.can_redo && key("redo", "Redo ↷", idle),
        key("menu", !playing ? "Home" : state.in_menu ? "✕ Close" : "☰ Menu", idle),
      ];
    });
  };
  return page;
}

/** A seat's own panels first, and no second copy of a board that the question shows. */
function besides(panels, prompt) {
  const hasBoard = (parts) => parts.some((part) => part.kind === "board");
  const repeats = (panel) => !panel.secret && hasBoard(panel.parts) && hasBoard(prompt?.show ?? []);
  return panels.filter((panel) => !repeats(panel)).sort((a, b) => b.secret - a.secret);
}

function heading({ heading: words, game, you }) {
  return [
    h("div", h("p.eyebrow", game?.title ?? "Game night"), h("h1", words)),
    you.free ? game?.players.length > 1 && seatPicker(game.players, you) : seatBadge(game, you),
  ];
}

function seatPicker(players, you) {
  return h(
    "select.seat",
    {
      "aria-label": "Whose view",
      "data-key": "seat",
      onchange: (event) => takeSeat(event.target.value),
    },
    h("option", { value: "" }, "Table"),
    players.map((name, seat) => h("option", { value: name, selected: seat === you.seat }, name)),
  );
}

function seatBadge(game, { name, seat }) {
  return h("p.seat", name == null ? "Table" : game && seat == null ? "Watching" : name);
}
