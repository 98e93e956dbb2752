// A tap that began before what is under it could be read does nothing. It is the second half of a
// double tap, or it was meant for the question that another phone has just answered.

const READING = 450; // Longer than the gap in a slow double tap, and shorter than a decision.

const drawnAt = new WeakMap();
let touchedAt = 0;

/** What is in this element has just changed. */
export const changed = (element) => drawnAt.set(element, performance.now());

export const tooSoon = (element, began) => began < drawnAt.get(element) + READING;

// Buttons that have just come or moved, by their words, with where each is and was.
const shifts = new Map();

const places = (page) =>
  new Map([...page.querySelectorAll("button")].map((b) => [b.textContent, b.getBoundingClientRect()]));

/** After this `draw`, a tap still counts wherever the same button was under it before. */
export function redraw(page, draw) {
  const before = places(page);
  draw();
  const at = performance.now();
  for (const [words, shift] of shifts) if (at > shift.at + READING) shifts.delete(words);
  for (const [words, now] of places(page)) {
    const was = before.get(words);
    if (JSON.stringify(was) !== JSON.stringify(now)) shifts.set(words, { at, was, now });
  }
}

function slidUnder({ target, detail, clientX, clientY }, began) {
  const button = detail && target.closest(".table button");
  const { at, was, now } = (button && shifts.get(button.textContent)) || {};
  if (!(began < at + READING)) return false;
  const { left, top } = button.getBoundingClientRect(); // The page may have been scrolled since.
  const [x, y] = [clientX - left + now.left, clientY - top + now.top];
  return !(was && was.left <= x && x <= was.right && was.top <= y && y <= was.bottom);
}

addEventListener("pointerdown", (event) => (touchedAt = event.timeStamp), true);
addEventListener(
  "click",
  (event) => {
    // A click from a keyboard or a screen reader has no touch before it.
    const began = event.detail ? touchedAt : event.timeStamp;
    const late = event.composedPath().some((element) => tooSoon(element, began));
    if (!late && !slidUnder(event, began)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
