// Which problem is on the screen, and how far the page is scrolled.

import { getElement, getElements } from "./dom.js";

const READING_LINE = 0.3; // as a fraction of the viewport's height

/** Return the problem cards of the visible view. */
export function getCards() {
  return getElements("main > :not([hidden]) article");
}

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > getElement(".bar").offsetHeight && top < innerHeight;
}

export class Viewport {
  constructor() {
    /** The last element of `main` that had the focus, which the calculator may since have taken.
     * @type {Element | null} */
    this.lastFocused = null;
    getElement("main").addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.closest("article")) this.lastFocused = target;
    });
  }

  /** Return the card of `lastFocused` if that is on screen, else the card at the reading line.
   * @returns {HTMLElement | undefined} */
  getCurrentCard() {
    const { lastFocused } = this;
    const cards = getCards();
    const line = innerHeight * READING_LINE;
    return (
      cards.find((card) => lastFocused && card.contains(lastFocused) && isOnScreen(lastFocused)) ??
      cards.find((card) => card.getBoundingClientRect().bottom > line) ??
      cards.at(-1)
    );
  }

  /** Return the scroll position relative to a card, so that it outlasts a change of layout.
   * @returns {ScrollPosition} */
  getPosition() {
    const card = this.getCurrentCard();
    if (!card) return { cardIndex: -1, top: 0 };
    return { cardIndex: getCards().indexOf(card), top: card.getBoundingClientRect().top };
  }

  /** @param {ScrollPosition} position */
  restorePosition({ cardIndex, top }) {
    const card = getCards()[cardIndex];
    if (card) scrollBy(0, card.getBoundingClientRect().top - top);
  }
}
