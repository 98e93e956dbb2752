// One stored game: how it ended, its scores over time, and a replay to step through.

import { fill, h } from "../common/dom.js";
import { scoreChart } from "./charts.js";
import { panel, scores } from "./parts.js";
import { command, read } from "./api.js";

export async function gamePage(state, id) {
  const game = await read(`games/${encodeURIComponent(id)}`);
  const chart = game.chart && scoreChart(game.chart);
  const [verdict, ...sums] = game.result ?? [];
  const page = h(
    "div.stack",
    h("header", h("p.eyebrow", about(game)), h("h1", game.title)),
    h(
      "div.halves",
      h(
        "div.stack",
        game.over
          ? panel(verdict)
          : [
              h(
                "div.spread",
                h("p", game.status),
                resumeButton(game.id, () => state),
              ),
              scores(game.scores),
            ],
        game.over && h("div.wrap.extras", keepsakes(game)),
        h(
          "section.card.stack.panel",
          h("h2", "Scores over the game"),
          chart ?? h("p.soft", "Hidden until the game ends."),
        ),
      ),
      game.over
        ? replay(game.replay, chart, sums)
        : h("p.soft", "The replay and the record open when the game is over."),
    ),
  );
  page.follow = (news) => (state = news);
  return page;
}

export function about({ date, minutes, level, coached, assisted }) {
  const day = date && new Date(date.includes(" ") ? `${date.replace(" ", "T")}Z` : `${date}T12:00`);
  const when = day ? day.toLocaleDateString(undefined, { dateStyle: "medium" }) : "Undated";
  return [when, minutes && `${minutes} min`, level, coached && "coached", assisted && "assisted"]
    .filter(Boolean)
    .join(" · ");
}

export const keepsakes = ({ id, bgstats }) => [
  h("a.button", { href: bgstats, target: "_blank", rel: "noreferrer" }, "Log in BG Stats ↗"),
  h("a.button", { href: `/api/games/${id}/record`, download: true }, "Download the record"),
];

export function resumeButton(game, now) {
  async function resume() {
    const { serial, game: playing } = now();
    if (playing?.id === game || (await command("resume", { serial, game })))
      location.hash = "#/table";
  }
  return h("button.primary", { onclick: resume }, "Resume");
}

function replay({ steps, pages }, chart, sums) {
  const last = steps.length - 1;
  const [told, tally, shown] = [h("div.told", { "aria-live": "polite" }), h("div"), h("div.stack")];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": "Move",
    oninput: () => go(+slider.value),
  });
  const key = (label, sign, by) =>
    h("button", { onclick: () => go(+slider.value + by), "aria-label": label }, sign);

  function go(to) {
    const at = (slider.value = Math.max(0, Math.min(last, to)));
    const step = steps[at];
    fill(told, h("p.soft", `Move ${at} of ${last} · ${step.status}`), h("p.move", step.move));
    fill(tally, scores(step.scores));
    fill(
      shown,
      [...(at === last ? sums : []), ...step.pages.map((number) => pages[number])].map(panel),
    );
    chart?.mark(at);
  }

  go(0);
  const keys = h("div.stepper", key("Previous move", "‹", -1), slider, key("Next move", "›", 1));
  return h("div.stack", h("section.card.stack.panel", h("h2", "Replay"), keys, told, tally), shown);
}
