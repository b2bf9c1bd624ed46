/** The card behind a seat or a message: who they are, friendship and treats, and mute, block and report. */
/** @import { Message, Talk, TalkRequest } from "../protocol.js" */
/** @import { Card } from "./frames.js" */

import { button, find, make } from "../../js/dom.js";
import { fill, formatNumber, gettext, ngettext } from "../../js/i18n.js";
import { avatar, tagsOf, titleLine } from "../../table/views/avatar.js";
import { findDialog } from "../../table/views/dialog.js";
import { toast } from "../../table/views/toast.js";
import { removeBubble } from "../seats.js";
import { openLooks } from "./looks.js";
import { hearNews } from "./news.js";

const DONE = {
  mute: gettext("%(name)s is muted at this table."),
  unmute: gettext("%(name)s is no longer muted."),
  block: gettext("You have blocked %(name)s."),
  unblock: gettext("%(name)s is no longer blocked."),
};
const FRIENDSHIP = {
  stranger: gettext("Add friend"),
  asking: gettext("Accept friend request"),
  asked: gettext("Request sent"),
  friend: gettext("You are friends"),
};

export class PlayerCard {
  #talk;
  #dialog = findDialog("#player");
  #note = /** @type {HTMLInputElement} */ (find("#report-text"));
  #reporting = /** @type {HTMLDetailsElement} */ (find("#reporting"));
  /** Counts openings and closings, so that a late answer opens no card of somebody who has moved. */
  #asked = 0;

  /** @param {Talk} talk */
  constructor(talk) {
    this.#talk = talk;
    talk.line.listen((frame) => hearNews(talk, frame));
    find("#change-looks").addEventListener("click", () => {
      this.close();
      openLooks();
    });
  }

  /** @param {number} seat */
  openForSeat(seat) {
    this.#open(this.#talk.store.nameOf(seat), seat, null);
  }

  /** @param {Message} message */
  openForMessage(message) {
    this.#open(message.name, message.seat, message);
  }

  close() {
    this.#asked += 1;
    this.#dialog.close();
  }

  /**
   * It opens whole, once the server has answered, so that no button moves under the pointer.
   * @param {string} name
   * @param {number | null} seat null once the author of a message has gone
   * @param {Message | null} message
   */
  async #open(name, seat, message) {
    const { store, line } = this.#talk;
    if (store.link !== "online") return toast(gettext("Not sent: there is no connection."));
    const asked = ++this.#asked;
    const card = seat === null ? null : /** @type {Card | null} */ (await line.ask({ type: "card", seat }));
    if (asked !== this.#asked || (seat !== null && !card)) return;
    const isOwn = seat === store.seat;
    find("#player-heading").textContent = name;
    find("blockquote", this.#dialog).textContent = message && (message.emoji ?? message.text);
    find("#change-looks").hidden = !isOwn;
    find(".card-manners", this.#dialog).hidden = isOwn || Boolean(card?.bot);
    this.#showPlayer(card);
    this.#showFriendship(card);
    this.#showTreats(card);
    this.#showHushes(seat, name);
    this.#showReport(seat, message);
    this.#dialog.showModal();
  }

  /** @param {Card | null} card */
  #showPlayer(card) {
    const player = card && this.#talk.store.state?.seats[card.seat];
    find(".card-player", this.#dialog).hidden = !player;
    if (!card || !player) return;
    const { career, bot } = card;
    const level = career && fill(gettext("Level %(level)s"), { level: career.level });
    const parts = [
      level && make("strong", {}, level),
      ...tagsOf({ ...player, bot }),
      titleLine(player),
      career && make("a", { href: career.profile, target: "_blank" }, gettext("Profile")),
    ];
    const about = bot
      ? make("p", {}, gettext("This is a bot: the computer plays this seat."))
      : recordOf(card);
    find(".card-portrait", this.#dialog).replaceChildren(avatar(player, card.seat));
    find(".card-about", this.#dialog).replaceChildren(make("p.card-level", {}, ...parts), about);
  }

  /** @param {Card | null} card */
  #showFriendship(card) {
    const element = find("#befriend");
    const relation = card?.friendship;
    element.hidden = !relation || relation === "blocked";
    if (!card || !relation || relation === "blocked") return;
    const canAct = relation === "stranger" || relation === "asking";
    element.textContent = FRIENDSHIP[relation];
    element.classList.toggle("primary", canAct);
    // A disabled button would lose the keyboard's focus.
    element.ariaDisabled = String(!canAct);
    const { line } = this.#talk;
    const asked = this.#asked;
    element.onclick = async () => {
      const answer = canAct && (await line.ask({ type: "befriend", seat: card.seat }));
      if (!answer) return;
      if (asked === this.#asked) this.#showFriendship(/** @type {Card} */ (answer));
      line.tell({ type: "talk" });
    };
  }

  /** @param {Card | null} card */
  #showTreats(card) {
    const offer = card?.treats;
    find("#treats").hidden = !offer;
    if (!card || !offer) return;
    const { price, choices, sent, notice } = offer;
    const cost = fill(ngettext("%(price)s chip each", "%(price)s chips each", price), {
      price: formatNumber(price),
    });
    find("#treats .aside").textContent = notice ?? (sent ? gettext("Served. One a hand is plenty.") : cost);
    const buttons = choices.map(({ treat, text }) => {
      const element = button(text, () => this.#send({ type: "treat", seat: card.seat, treat, price }));
      element.prepend(make("span.treat", { "data-treat": treat }));
      element.toggleAttribute("disabled", Boolean(notice || sent));
      return element;
    });
    find("#treats .choices").replaceChildren(...buttons);
  }

  /**
   * @param {number | null} seat
   * @param {string} name
   */
  #showHushes(seat, name) {
    const { overview } = this.#talk;
    find(".hushes", this.#dialog).hidden = seat === null;
    if (seat === null || !overview) return;
    /** @param {keyof typeof DONE} type */
    const hush = (type) => {
      removeBubble(seat);
      this.#send({ type, seat }, fill(DONE[type], { name }));
    };
    const [isMuted, isBlocked] = [overview.muted.includes(seat), overview.blocked.includes(seat)];
    find("#mute-player").textContent = isMuted ? gettext("Unmute") : gettext("Mute");
    find("#mute-player").onclick = () => hush(isMuted ? "unmute" : "mute");
    find("#block-player").textContent = isBlocked ? gettext("Unblock") : gettext("Block");
    find("#block-player").onclick = () => hush(isBlocked ? "unblock" : "block");
  }

  /**
   * @param {number | null} seat
   * @param {Message | null} message
   */
  #showReport(seat, message) {
    const about = message ? { message: message.message } : { seat: seat ?? undefined };
    /** @param {string} reason */
    const report = (reason) =>
      this.#send(
        { type: "report", ...about, reason, text: this.#note.value },
        gettext("Thank you. A moderator will look at your report."),
      );
    this.#note.value = "";
    this.#reporting.open = message !== null;
    const reasons = this.#talk.overview?.reasons ?? [];
    find("#reasons").replaceChildren(
      ...reasons.map(({ reason, text }) => button(text, () => report(reason), ".small")),
    );
  }

  /**
   * The card closes at once, so that a second tap sends nothing. It comes back with a report that failed.
   * @param {TalkRequest} request
   * @param {string} [confirmation]
   */
  async #send(request, confirmation) {
    this.close();
    const asked = this.#asked;
    const { line, store } = this.#talk;
    if (await line.ask(request)) return confirmation && toast(confirmation);
    if (request.type === "report" && asked === this.#asked) this.#dialog.showModal();
    if (store.link !== "online") toast(gettext("Not sent: there is no connection."));
  }
}

/** @param {Card} card */
function recordOf({ career }) {
  if (!career) return "";
  /** @type {[string, number][]} */
  const figures = [
    [gettext("Hands"), career.hands],
    [gettext("Matches"), career.matches],
    [gettext("Wins"), career.wins],
  ];
  const pairs = figures.map(([label, count]) =>
    make("div", {}, make("dt", {}, label), make("dd", {}, formatNumber(count))),
  );
  return make("dl.card-record", {}, ...pairs);
}
