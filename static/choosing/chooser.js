/** `<rules-chooser>`: of every game's options it shows, and lets the form send, only those that would do something. */
import { find } from "../js/dom.js";

/**
 * @typedef {{ usual: string, low: number, high: number, needs: string }} Option values are as a form sends them
 * @typedef {{ in_pairs: string | null, options: Record<string, Option> }} Game
 */

export class RulesChooser extends HTMLElement {
  /** @type {Record<string, Game>} */
  #games = {};

  constructor() {
    super();
    this.addEventListener("input", () => this.#refresh());
    this.addEventListener("click", (event) => this.#press(event));
    this.addEventListener("invalid", () => find("details", this).toggleAttribute("open", true), true);
  }

  connectedCallback() {
    this.#games = JSON.parse(this.dataset.games ?? "");
    this.#refresh();
  }

  /** As a record writes them. */
  get rules() {
    /** @type {{ preset: string } & Record<string, string | number | boolean>} */
    const rules = { preset: this.#preset };
    for (const name of Object.keys(this.#games[rules.preset].options).filter((each) => this.#isAsked(each))) {
      const answer = this.#read(name);
      if (answer) rules[name] = answer === "on" || answer === "off" ? answer === "on" : Number(answer);
    }
    return rules;
  }

  get #preset() {
    const named = this.#read("preset");
    return (this.#read("teams") === "on" && this.#games[named].in_pairs) || named;
  }

  /** @param {string} name */
  #inputs(name) {
    return [...this.querySelectorAll("input")].filter((input) => input.name === name);
  }

  /** @param {string} name */
  #read(name) {
    return this.#inputs(name).findLast((input) => input.checked || !isTicked(input))?.value ?? "";
  }

  /**
   * @param {string} name
   * @param {string} answer
   */
  #write(name, answer) {
    for (const input of this.#inputs(name)) {
      if (isTicked(input)) input.checked = input.value === answer;
      else if (input.type !== "hidden") input.value = answer;
    }
  }

  /** @param {string} name */
  #isAsked(name) {
    const option = this.#games[this.#preset].options[name];
    return Boolean(option) && (!option.needs || this.#read(option.needs) === "on");
  }

  #refresh() {
    const hasPairs = Boolean(this.#games[this.#read("preset")].in_pairs);
    this.querySelector("[data-sides]")?.toggleAttribute("hidden", !hasPairs);
    for (const input of this.#inputs("teams")) input.disabled = !hasPairs;
    const { options } = this.#games[this.#preset];
    // What has not been touched follows the game.
    const [drawnFor] = this.#inputs("options_of");
    for (const [name, { usual }] of Object.entries(options)) {
      if (this.#read(name) === this.#games[drawnFor.value].options[name]?.usual) this.#write(name, usual);
      else if (!(name in this.#games[drawnFor.value].options)) this.#write(name, usual);
    }
    drawnFor.value = this.#preset;
    let changed = 0;
    for (const row of this.querySelectorAll("[data-option]")) {
      const name = row.getAttribute("data-option") ?? "";
      const isAsked = this.#isAsked(name);
      row.toggleAttribute("hidden", !isAsked);
      for (const input of this.#inputs(name)) input.disabled = !isAsked;
      if (!isAsked) continue;
      this.#showNumber(row, options[name]);
      if (row.closest("details") && !["", options[name].usual].includes(this.#read(name))) changed += 1;
    }
    Object.assign(find("summary .badge", this), { hidden: !changed, textContent: changed });
    for (const link of this.querySelectorAll("a")) {
      if (!link.hasAttribute("data-rule-set")) continue;
      const isChosen = this.#answersIn(link).every(([name, answer]) => this.#read(name) === answer);
      link.ariaCurrent = isChosen ? "true" : null;
    }
  }

  /**
   * @param {Element} row
   * @param {Option} option
   */
  #showNumber(row, { usual, low, high }) {
    const input = row.querySelector("input[type=number]");
    if (!(input instanceof HTMLInputElement)) return;
    // The usual value may lie outside the range, where it means off.
    input.min = String(input.value === usual ? Math.min(low, Number(usual)) : low);
    input.max = String(high);
    for (const pick of row.querySelectorAll("button")) {
      pick.ariaPressed = String(pick.value === input.value);
      // A pick that has a name stands for the usual value, and is offered only where it is that.
      pick.hidden = pick.textContent !== pick.value && pick.value !== usual;
    }
  }

  /**
   * Every answer that a saved set asks of this form.
   * @param {HTMLAnchorElement} link
   */
  #answersIn(link) {
    const { preset, ...saved } = Object.fromEntries(new URLSearchParams(link.search));
    const named = this.#read("preset");
    const alone = [named, ...Object.keys(this.#games)].find((name) => this.#games[name].in_pairs === preset);
    const usual = Object.entries(this.#games[preset].options).map(([name, option]) => [name, option.usual]);
    return Object.entries({
      preset: alone ?? preset,
      teams: alone ? "on" : "off",
      clock: this.querySelector("[data-clock]")?.getAttribute("data-clock"),
      ...Object.fromEntries(usual),
      ...saved,
    }).filter(([name]) => this.#inputs(name).length);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const { target } = event;
    if (target instanceof HTMLButtonElement) {
      this.#write(target.closest("[data-option]")?.getAttribute("data-option") ?? "", target.value);
    } else if (target instanceof HTMLAnchorElement && target.hasAttribute("data-rule-set")) {
      // In place, so that the rest of the page's form is kept.
      event.preventDefault();
      for (const [name, answer] of this.#answersIn(target)) this.#write(name, answer);
      this.#inputs("options_of")[0].value = this.#preset;
      this.#refresh();
      if (!find("summary .badge", this).hidden) find("details", this).toggleAttribute("open", true);
    } else return;
    this.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {HTMLInputElement} input */
function isTicked(input) {
  return input.type === "radio" || input.type === "checkbox";
}

customElements.define("rules-chooser", RulesChooser);

// A browser fills a form in again when it comes back to a page.
addEventListener("pageshow", () =>
  document.querySelector("rules-chooser")?.dispatchEvent(new Event("input")),
);

// Enter would press the form's first button, which starts the game.
document.querySelector("#set-name")?.addEventListener("keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  event.preventDefault();
  find(".save-rules button").click();
});
