// Decode the problems, and switch between the three views.

import { Calculator } from "./calculator.js";
import { debounceActivations } from "./debounce.js";
import { announce, getElement } from "./dom.js";
import { Drill } from "./drill.js";
import { MockExam } from "./exam.js";
import { fitContent } from "./layout.js";
import { Progress } from "./progress.js";
import { bindResetButtons, renderSummary } from "./summary.js";
import { Viewport } from "./viewport.js";

/** Decode the set, which the page holds as deflated JSON in base 64.
 * @returns {Promise<PracticeSet>} */
export function unpackSet() {
  const binary = atob(getElement("#problems").textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @param {PracticeSet} set */
function startPage(set) {
  const progress = new Progress(set);
  const viewport = new Viewport();
  const drill = new Drill(progress);
  const exam = new MockExam(progress, viewport);
  const calculator = new Calculator(set, viewport);
  /** @type {Record<string, () => void>} */
  const renderers = {
    drill: () => drill.render(),
    summary: () => renderSummary(progress, openExercise),
    exam: () => exam.render(),
  };
  let activeView = "drill";

  /** Show `requestedView`, or the exam while one is running. @param {string} requestedView */
  function showView(requestedView) {
    activeView = exam.isRunning ? "exam" : requestedView;
    for (const view of Object.keys(renderers)) {
      getElement(`#${view}`).hidden = view !== activeView;
      getElement(`#to-${view}`).setAttribute("aria-current", String(view === activeView));
    }
    getElement("aside").hidden = activeView === "summary";
    announce("");
    renderers[activeView]();
    calculator.renderTarget();
    saveScreen();
  }

  /** @param {string} exerciseId */
  function openExercise(exerciseId) {
    drill.history.openExercise(exerciseId);
    showView("drill");
    getElement("#problem-title").focus();
  }

  /** Open the problem that the URL's fragment names, as in `#C2`, and return whether there is one.
   * The fragment is then cleared, so that a reload does not open it again. */
  function openLinkedProblem() {
    const problem = set.problems.find(({ id }) => `#${id}` === location.hash.toUpperCase());
    if (!problem) return false;
    if (!exam.isRunning) drill.history.openProblem(problem);
    location.replace("#");
    showView("drill");
    return true;
  }

  function saveScreen() {
    /** @type {SavedScreen} */
    const saved = {
      view: activeView,
      position: viewport.getPosition(),
      expression: calculator.input.value,
    };
    progress.writeItem(progress.screenKey, saved);
  }

  /** @param {SavedScreen | null} saved */
  function restoreScreen(saved) {
    const wasRunning = exam.isRunning;
    calculator.input.value = saved?.expression ?? "";
    showView(saved?.view ?? "drill");
    // If the exam has timed out meanwhile, its score stays in view.
    if (saved && exam.isRunning === wasRunning) viewport.restorePosition(saved.position);
  }

  for (const view of Object.keys(renderers)) {
    getElement(`#to-${view}`).onclick = () => showView(view);
  }
  bindResetButtons(progress, renderers.summary);
  debounceActivations(getElement("main"));
  addEventListener("hashchange", openLinkedProblem);
  // Each tab loads what another has saved, or it would later overwrite that work.
  addEventListener("storage", ({ key }) => {
    if (key !== progress.storageKey) return;
    progress.load();
    showView(activeView);
  });
  addEventListener("scroll", saveScreen);
  addEventListener("pagehide", saveScreen);
  calculator.input.addEventListener("input", saveScreen);
  // A phone changes its height whenever it hides its toolbar, which needs no new layout.
  let fittedWidth = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== fittedWidth) fitContent(set, getElement("main"));
    fittedWidth = innerWidth;
  });
  history.scrollRestoration = "manual";
  getElement("#loading").remove();
  getElement("#page").hidden = false;
  if (!openLinkedProblem()) restoreScreen(progress.readItem(progress.screenKey));
}

unpackSet().then(startPage);
