/** The score sheet. Its form is all that it has: this keeps the form in the browser, and asks for it to be scored. */
import { setQuery } from "../js/address.js";
import { Memory } from "../js/memory.js";
import { answersIn, ask, part } from "./asking.js";

const TYPING_MS = 350;

const form = /** @type {HTMLFormElement} */ (part("sheet"));
/** @type {Memory<string>} */
const memory = new Memory(form.dataset.memory ?? "score-sheet");
let typing = 0;

const keep = () => memory.write(String(answersIn(form)));

/**
 * Replace the whole form. Meanwhile nothing can be typed into it, as that would be lost.
 * @param {URLSearchParams} answers
 * @param {() => void} retry
 */
async function redraw(answers, retry) {
  clearTimeout(typing);
  form.inert = true;
  const fresh = await ask(form, answers, retry);
  if (fresh) {
    form.replaceChildren(fresh);
    form.inert = false;
  }
  return fresh !== null;
}

/** @param {string} action */
async function press(action) {
  const answers = answersIn(form);
  answers.set("action", action);
  const isDrawn = await redraw(answers, () => press(action));
  form.inert = false;
  if (!isDrawn) return;
  keep();
  setQuery(location.pathname);
  const fault = [...form.querySelectorAll(".errorlist, [data-fault]")].find(
    (each) => !each.closest("[hidden]"),
  );
  const target = fault ?? form.querySelector("[data-focus]");
  if (!(target instanceof HTMLElement)) return;
  if (fault) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}

/** Show the questions that now matter, and the bar, leaving alone whatever is being typed. */
async function look() {
  if (form.inert || !form.querySelector("[data-live]")) return;
  const fresh = await ask(form, answersIn(form), look);
  for (const each of fresh?.querySelectorAll("[data-live]") ?? []) {
    const shown = document.getElementById(each.id);
    if (!shown) continue;
    shown.hidden = each.hasAttribute("hidden");
    shown.className = each.className;
    if (shown.dataset.live === "content" && shown.innerHTML !== each.innerHTML) {
      shown.replaceChildren(...each.childNodes);
    }
  }
}

/** Until the saved form is back, the empty one stays inert, so that it cannot overwrite it. */
function restore() {
  const saved = new URLSearchParams(String(memory.read() ?? ""));
  const linked = new URLSearchParams(location.search);
  // A link that carries rules offers a new sheet, and keeps the old one until that is started.
  if (saved.get("sheet") && linked.size > 1) {
    const kept = [...saved].filter(([name]) => /^(sheet$|before$|next-)/.test(name));
    redraw(new URLSearchParams([...linked, ...kept, ["mode", "new"]]), restore);
  } else if (saved.get("sheet") || (saved.has("sheet") && !location.search)) redraw(saved, restore);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.getAttribute("value") ?? "look";
  if (action === "look") look();
  else press(action);
});

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  keep();
  target.removeAttribute("aria-invalid");
  target.closest(".field")?.querySelector(".errorlist")?.remove();
  for (const fault of form.querySelectorAll("[data-fault]")) fault.remove();
  clearTimeout(typing);
  typing = setTimeout(look, target.matches("[type=text]") ? TYPING_MS : 0);
});

form.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print]")) print();
});

addEventListener("storage", ({ key }) => key === memory.key && restore());
addEventListener("pageshow", ({ persisted }) => persisted && restore());
restore();
