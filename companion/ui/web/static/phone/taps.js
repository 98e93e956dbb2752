// A tap that began before what is under it could be read does nothing. It is the second half of a
// double tap, or it was meant for the question that another phone has just answered.

const READING = 450; // Longer than the gap in a slow double tap, and shorter than a decision.

const drawnAt = new WeakMap();
let touchedAt = 0;

/** What is in this element has just changed. */
export const changed = (element) => drawnAt.set(element, performance.now());

export const tooSoon = (element, began) => began < drawnAt.get(element) + READING;

addEventListener("pointerdown", (event) => (touchedAt = event.timeStamp), true);
addEventListener(
  "click",
  (event) => {
    // A click from a keyboard or a screen reader has no touch before it.
    const began = event.detail ? touchedAt : event.timeStamp;
    if (!event.composedPath().some((element) => tooSoon(element, began))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
