// Numbers: one tap for a short range, a dial for a long one, and a blind keypad for a secret.

import { h } from "../common/dom.js";
import { toast } from "../common/toast.js";
import { evenly } from "./choose.js";
import { parts } from "./parts.js";

const FEW = 15;
const [REPEAT_AFTER, REPEAT_EVERY] = [450, 110];

export function number(prompt, { answer }) {
  const way = prompt.masked ? keypad : prompt.high - prompt.low < FEW ? tiles : dial;
  return { show: parts(prompt.show), ...way(prompt, answer) };
}

const inCurrency = ({ pattern, units }, amount) =>
  (amount < 0 ? "-" : "") + pattern.replace("{}", Math.abs(amount) / units);

/** Answer with typed text, if it is a number that the prompt allows. */
function offer(prompt, text, answer) {
  const amount = /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(text)
    ? text.replace(",", ".") * prompt.units
    : NaN;
  const fits = prompt.cents ? !/[.,]\d{3}/.test(text) : Number.isInteger(amount);
  if (fits && amount >= prompt.low && amount <= prompt.high) return answer(amount);
  const least = prompt.cents ? 0.01 : 1;
  const steps = prompt.cents || prompt.units > 1 ? `, in steps of ${inCurrency(prompt, least)}` : "";
  toast(
    `Give a number from ${inCurrency(prompt, prompt.low)} to ${inCurrency(prompt, prompt.high)}${steps}`,
    { bad: true },
  );
}

function tiles(prompt, answer) {
  const amounts = Array.from({ length: prompt.high - prompt.low + 1 }, (_, at) => prompt.low + at);
  const tile = (amount) =>
    h(
      "button",
      {
        class: amount === prompt.start && "likely",
        onclick: () => answer(amount),
        "data-number": amount,
      },
      inCurrency(prompt, amount),
    );
  return {
    controls: h(
      "div.choices.tiles.numbers",
      { "--across": evenly(amounts.length, 5) },
      amounts.map(tile),
    ),
  };
}

function dial(prompt, answer) {
  const [before, after] = prompt.pattern.split("{}");
  const input = h("input", {
    value: prompt.start / prompt.units,
    inputmode: prompt.low < 0 ? "text" : prompt.units > 1 ? "decimal" : "numeric",
    enterkeyhint: "done",
    "aria-label": prompt.question,
    onfocus: () => input.select(),
    oninput: () => fit(),
    onkeydown: (event) => event.key === "Enter" && done(),
  });
  const fit = () => input.style.setProperty("--digits", Math.max(1, input.value.length));
  const done = () => offer(prompt, input.value.trim(), answer);
  const turn = (by) => () => {
    const now = input.value.replace(",", ".") * prompt.units || 0;
    const next = (now + by).toFixed(prompt.cents ? 2 : 0);
    input.value = Math.min(prompt.high, Math.max(prompt.low, next)) / prompt.units;
    fit();
  };
  const step = (by) => repeating(`${by < 0 ? "−" : "+"}${Math.abs(by) / prompt.units}`, turn(by));
  fit();
  return {
    controls: [
      h("label.amount", before, input, after),
      h("div.choices.tiles.numbers", { "--across": 4 }, [-5, -1, 1, 5].map(step)),
      h("div.choices.tiles", h("button.primary", { onclick: done }, "OK")),
    ],
    onKey: (key) =>
      ({
        ArrowUp: turn(1),
        ArrowDown: turn(-1),
        ArrowRight: turn(5),
        ArrowLeft: turn(-5),
        Enter: done,
      })[key],
  };
}

function repeating(label, act) {
  let timer, repeated;
  const again = (delay) =>
    (timer = setTimeout(
      () => button.isConnected && (act(), (repeated = true), again(REPEAT_EVERY)),
      delay,
    ));
  const stop = () => clearTimeout(timer);
  const button = h(
    "button",
    {
      onpointerdown: () => (stop(), (repeated = false), again(REPEAT_AFTER)),
      onpointerup: stop,
      onpointerleave: stop,
      onpointercancel: stop,
      oncontextmenu: (event) => event.preventDefault(),
      onclick: (event) => (repeated && event.detail) || act(),
    },
    label,
  );
  return button;
}

function keypad(prompt, answer) {
  let digits = "";
  let sign = "";
  const dots = h("output.amount", { "aria-label": "Hidden number" });
  const change = (act) => () => {
    act();
    dots.textContent = digits || sign ? sign + "●".repeat(digits.length) : "Hidden as you type";
    dots.classList.toggle("empty", !digits && !sign);
  };
  const type = (digit) => change(() => (digits = (digits + digit).slice(0, 5)));
  const rub = change(() => (digits = digits.slice(0, -1)));
  const flip = change(() => (sign = sign ? "" : "-"));
  const done = () => offer(prompt, sign + digits, answer);
  const key = (label, onclick, name) => h("button", { onclick, "aria-label": name }, label);
  const spare =
    prompt.low < 0
      ? key("±", flip, "Change the sign")
      : prompt.units > 1
        ? key(".", type("."))
        : h("span");
  change(() => {})();
  return {
    controls: [
      dots,
      h(
        "div.choices.tiles.numbers.keypad",
        { "--across": 3 },
        [..."123456789"].map((digit) => key(digit, type(digit))),
        spare,
        key("0", type("0")),
        key("⌫", rub, "Rub out"),
      ),
      h("div.choices.tiles", h("button.primary", { onclick: done }, "OK")),
    ],
    onKey: (name) =>
      /^[\d.]$/.test(name) ? type(name) : { Backspace: rub, "-": flip, Enter: done }[name],
  };
}
