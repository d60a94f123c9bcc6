// The mock exam's list of problems, which shows the status of each and jumps to it.

import { createElement, getElement, say } from "./dom.js";
import { getCards } from "./viewport.js";

/** @import { Viewport } from "./viewport.js" */

export class ExamNavigator {
  /** @param {PracticeSet} set @param {Viewport} viewport */
  constructor(set, viewport) {
    this.set = set;
    this.viewport = viewport;
    this.menu = createElement("details", { id: "problem-menu" });
    this.summary = createElement("summary", {});
    this.list = createElement("div", { id: "problem-list", role: "group" });
    this.list.setAttribute("aria-label", say(set, "problem_list"));
    this.menu.append(this.summary, this.list);
    getElement("#exam-title").after(this.menu);
    this.menu.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.menu.open = false;
      this.summary.focus();
    };
    addEventListener("scroll", () => this.renderPosition());
    getElement("#paper").addEventListener("focusin", () => (this.menu.open = false));
    addEventListener("focusin", () => this.renderPosition());
  }

  /** @param {number} index */
  jumpToProblem(index) {
    const card = getCards()[index];
    const title = getElement(".title", card);
    title.tabIndex = -1;
    card.scrollIntoView({ block: "start" });
    title.focus({ preventScroll: true });
  }

  /** @param {ProblemStatus[]} statuses one for each problem of the exam */
  render(statuses) {
    const buttons = statuses.map((status, index) => {
      const label = `${say(this.set, "problem", { n: index + 1 })}: ${say(this.set, `status.${status}`)}`;
      const button = createElement("button", {
        innerHTML: `<span aria-hidden="true">${index + 1}</span><span class="unseen">${label}</span>`,
        onclick: () => this.jumpToProblem(index),
      });
      button.dataset.status = status;
      return button;
    });
    this.list.replaceChildren(...buttons);
    this.menu.hidden = !statuses.length;
    this.renderPosition();
  }

  renderPosition() {
    if (getElement("#exam").hidden) return;
    const { cardIndex } = this.viewport.getPosition();
    const buttons = [...this.list.children];
    const label = say(this.set, "position", { n: cardIndex + 1, total: buttons.length });
    if (this.summary.innerHTML !== label) this.summary.innerHTML = label;
    for (const [index, button] of buttons.entries()) {
      button.setAttribute("aria-current", String(index === cardIndex));
    }
  }
}
