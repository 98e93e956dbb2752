// Keeps a page of stored things up to date, by reading them again when they may have changed.

/** A `follow` that calls `reload` when `stampOf(state)` changes, and never twice at once. */
export function whenChanged(first, stampOf, reload) {
  let loaded = JSON.stringify(stampOf(first));
  let wanted, busy;
  return async (state) => {
    wanted = JSON.stringify(stampOf(state));
    if (busy) return;
    busy = true;
    try {
      while (loaded !== wanted) {
        const stamp = wanted;
        await reload();
        loaded = stamp;
      }
    } catch {
      // The banner tells of a lost connection, and the next state tries again.
    } finally {
      busy = false;
    }
  };
}

/** Changes with every move, edit and correction. The device tells of its own in a notice. */
export const anyChange = ({ edits, game, notice }) => [
  edits,
  game?.id,
  game?.moves,
  game?.over,
  notice?.number,
];

/** Likewise, but for what only finished games add up to. */
export const anyResult = (state) =>
  state.game && !state.game.over ? [state.edits, state.game.id] : anyChange(state);
