// A finger drawn from a board's cell towards its neighbour. The table works out what that means.

const FAR_ENOUGH = 0.4; // of a cell

/** Listens on `figure`, whose cells with the class "swipes" may be moved. */
export function swipeable(figure, rows, swipe) {
  let drag, swiped;

  /** The neighbour that the finger has gone far enough towards. */
  function goal({ clientX, clientY }) {
    const { cell, row, column, start } = drag;
    const across = (clientX - start.clientX) / cell.offsetWidth;
    const down = (clientY - start.clientY) / cell.offsetHeight;
    if (Math.max(Math.abs(across), Math.abs(down)) < FAR_ENOUGH) return null;
    const [run, rise] =
      Math.abs(across) > Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)];
    return { to: rows[row + rise]?.[column + run]?.place, run, rise };
  }

  function drop() {
    if (drag) drag.cell.style.translate = "";
    drag = null;
  }

  figure.addEventListener("pointerdown", (start) => {
    const cell = start.target.closest(".swipes");
    drop();
    swiped = false;
    if (!cell || start.button) return;
    drag = { cell, start, row: +cell.dataset.row, column: +cell.dataset.column };
    cell.setPointerCapture(start.pointerId);
  });
  figure.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const { to, run, rise } = goal(event) ?? {};
    drag.cell.style.translate = to ? `${run * 50}% ${rise * 50}%` : "";
  });
  figure.addEventListener("pointerup", (event) => {
    swiped = drag && goal(event);
    if (swiped?.to) swipe(rows[drag.row][drag.column].place, swiped.to, drag.start.timeStamp);
    drop();
  });
  figure.addEventListener("pointercancel", drop);
  // A mouse ends a drag with a click, which would pick the cell as well.
  figure.addEventListener(
    "click",
    (event) => swiped && event.detail && event.stopPropagation(),
    true,
  );
}
