// A double tap or a double Enter acts once, even if the first one puts another button in its way.

const DEBOUNCE_MS = 500;

/** @param {Event} event */
function cancelEvent(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Cancel a click or an Enter that repeats the previous one within `DEBOUNCE_MS`.
 * @param {HTMLElement} root */
export function debounceActivations(root) {
  /** @type {{ bounds: DOMRect, time: number } | null} */
  let lastClick = null;
  let lastEnterTime = -Infinity;

  /** @param {MouseEvent} event */
  function isRepeatedClick({ clientX, clientY, timeStamp }) {
    if (!lastClick || timeStamp - lastClick.time > DEBOUNCE_MS) return false;
    const { left, right, top, bottom } = lastClick.bounds;
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  }

  /** @param {MouseEvent} event */
  function handleClick(event) {
    if (event.detail === 0) return; // the keyboard caused it
    if (isRepeatedClick(event)) return cancelEvent(event);
    const button = /** @type {Element} */ (event.target).closest("button");
    lastClick = button && { bounds: button.getBoundingClientRect(), time: event.timeStamp };
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    lastClick = null;
    const isRepeated = event.repeat || event.timeStamp - lastEnterTime < DEBOUNCE_MS;
    lastEnterTime = event.key === "Enter" ? event.timeStamp : -Infinity;
    if (event.key === "Enter" && isRepeated && !(event.target instanceof HTMLTextAreaElement)) {
      cancelEvent(event);
    }
  }

  /** An edit between two activations shows that the second is deliberate.
   * @param {Event} event */
  function handleInput(event) {
    const isFromNameButton = !event.isTrusted && event.target instanceof HTMLInputElement;
    if (isFromNameButton) return;
    lastClick = null;
    lastEnterTime = -Infinity;
  }

  root.addEventListener("mousedown", (event) => isRepeatedClick(event) && cancelEvent(event), true);
  root.addEventListener("click", handleClick, true);
  root.addEventListener("keydown", handleKey, true);
  root.addEventListener("input", handleInput, true);
}
