// A small calculator, which evaluates whatever an answer box accepts.

import { escapeHtml, formatNumber, getElement, getElements, getInput, say } from "./dom.js";
import { setInputValue } from "./field.js";
import { parseNumber } from "./reading.js";
import { isOnScreen } from "./viewport.js";

/** @import { Viewport } from "./viewport.js" */

const RESULT_DIGITS = 10;
const NUMBER_INPUTS = "main > :not([hidden]) input.entry[data-numeric]:enabled";
const CALCULATOR_NAMES = ["ln", "log", "sqrt", "e", "x"];
const ERROR_PATTERNS = {
  missing_operand: /[-−+*×/÷^(] *(?:$|[)/÷×^])/,
  zero_divisor: /[/÷] *0+(?![0-9.,])/,
  log_domain: /(?:ln|log[0-9]*) *\( *(?:[-−]|0+ *[)/÷])/,
};

/** Say why `expression` cannot be evaluated, as quizgen/drill/terminal.py does.
 * @param {PracticeSet} set @param {string} expression */
function describeError(set, expression) {
  const text = expression.toLowerCase().trim();
  const excess = text.split("(").length - text.split(")").length;
  if (excess) return say(set, excess > 0 ? "calculator.unclosed" : "calculator.unopened");
  const unknown = text.match(/[a-z]+/g)?.find((name) => !CALCULATOR_NAMES.includes(name));
  if (unknown) return say(set, "calculator.unknown_name", { name: escapeHtml(unknown) });
  const error = Object.entries(ERROR_PATTERNS).find(([, pattern]) => pattern.test(text));
  return say(set, error ? `calculator.${error[0]}` : "no_result");
}

export class Calculator {
  /** @param {PracticeSet} set @param {Viewport} viewport */
  constructor(set, viewport) {
    this.set = set;
    this.viewport = viewport;
    this.input = getInput("#expression");
    this.drawer = /** @type {HTMLDetailsElement} */ (getElement("#calculator"));
    this.defaultUseLabel = getElement("#use").innerHTML;
    /** The answer box that the student has selected and not edited since.
     * @type {EventTarget | null} */
    this.selectedInput = null;
    this.bindKeys();
    this.bindDrawer();
    const main = getElement("main");
    for (const type of ["focusin", "click", "input"]) {
      main.addEventListener(type, ({ target }) => {
        this.selectedInput = type === "input" ? null : target;
        this.renderTarget();
      });
    }
    addEventListener("scroll", () => this.renderTarget());
    getElement("#use").onclick = () => this.useResult();
  }

  bindKeys() {
    for (const key of getElement("#keys").querySelectorAll("button")) {
      if (key.value) key.onclick = () => this.insertText(key.value);
    }
    getElement("#back").onclick = () => this.insertText("", 1);
    getElement("#clear").onclick = () => setInputValue(this.input, "");
    this.input.oninput = () => (getElement("#outcome").textContent = "");
    getElement("#sum").onsubmit = (event) => {
      event.preventDefault();
      this.calculateResult();
    };
  }

  bindDrawer() {
    const { drawer } = this;
    drawer.ontoggle = () => {
      // On a touch screen, focus would open the system keyboard over the calculator's keys.
      if (drawer.open && !matchMedia("(pointer: coarse)").matches) {
        this.input.focus({ preventScroll: true });
      }
      this.renderTarget();
    };
    drawer.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      drawer.open = false;
      getElement("summary", drawer).focus();
    };
  }

  /** Insert `text` at the caret.
   * @param {string} text @param {number} [deleteCount] characters to delete before the caret */
  insertText(text, deleteCount = 0) {
    const { input } = this;
    const start = input.selectionStart ?? 0;
    const end = input.selectionEnd ?? 0;
    input.setRangeText(text, start === end ? Math.max(0, start - deleteCount) : start, end, "end");
    input.scrollLeft = input.scrollWidth;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Show the result or the error. Return the formatted result, or "" after an error. */
  calculateResult() {
    const { set } = this;
    const expression = this.input.value.replace(/=\s*$/, "");
    // A bare `log` is base 10, as on the key of any calculator.
    const reading = parseNumber(expression, { key: 0, places: 0, base: "10" });
    const result = reading ? formatNumber(set, reading.value, RESULT_DIGITS) : "";
    getElement("#outcome").innerHTML = result ? `= ${result}` : describeError(set, expression);
    return result;
  }

  /** Return the answer box that "Use as my answer" fills.
   *
   * In an exam it is a box of the current problem, and it holds an answer only if the student has
   * just selected it.
   * @returns {HTMLInputElement | undefined} */
  findTarget() {
    const inputs = /** @type {HTMLInputElement[]} */ (getElements(NUMBER_INPUTS));
    if (getElement("#exam").hidden) return inputs[0];
    const card = this.viewport.getCurrentCard();
    const candidates = inputs.filter((input) => card?.contains(input));
    const blanks = candidates.filter((input) => !input.value.trim());
    const selected = candidates.find((input) => input === this.selectedInput);
    return selected ?? blanks.find(isOnScreen) ?? blanks[0];
  }

  /** Highlight the target, and name it on the button. */
  renderTarget() {
    const target = this.drawer.open ? this.findTarget() : undefined;
    document.querySelector(".entry.target")?.classList.remove("target");
    target?.classList.add("target");
    const name = target?.closest("form")?.dataset.name;
    const button = getInput("#use");
    const targetLabel = name ? say(this.set, "calculator.use_for", { name }) : this.defaultUseLabel;
    const label = target ? targetLabel : say(this.set, "calculator.no_target");
    button.disabled = !target;
    if (button.innerHTML !== label) button.innerHTML = label;
  }

  useResult() {
    const result = this.calculateResult();
    const target = this.findTarget();
    if (!result || !target) return;
    const mainBounds = getElement("main").getBoundingClientRect();
    if (this.drawer.getBoundingClientRect().left < mainBounds.right) this.drawer.open = false;
    target.focus();
    setInputValue(target, result);
  }
}
