/** The chat panel: the messages, the phrases, the text box, and the count of unread messages. */
/** @import { Message, Overview, Talk, TalkRequest } from "./protocol.js" */

import { button, find, make, paint, setText } from "../js/dom.js";
import { fill, formatNumber, gettext, ngettext } from "../js/i18n.js";
import { avatar } from "../table/views/avatar.js";
import { announce } from "../table/views/live-region.js";
import { toast } from "../table/views/toast.js";
import { removeBubble, showBubble } from "./seats.js";

const MOST_KEPT = 100;
const COUNTED_FROM = 40;
/** Where the panel lies over the felt, and not beside it. The same query as in css/chat.css. */
const COVERS_FELT = "(orientation: portrait), (height < 520px), (width < 1000px)";

export class Chat {
  #talk;
  #onPick;
  #panel = find("#chat");
  #opener = find("#open-chat");
  #log = find("#chat-log");
  #list = find("#chat-log ol");
  #input = /** @type {HTMLInputElement} */ (find("#chat-text"));
  /** @type {Map<number, {message: Message, element: HTMLElement}>} */
  #lines = new Map();
  /** @type {Set<number>} */
  #unread = new Set();
  /** The newest message that has been shown, or null before the first overview. */
  #newest = /** @type {number | null} */ (null);
  #isSending = false;
  #wasMyTurn = false;

  /**
   * @param {Talk} talk
   * @param {(message: Message) => void} onPick
   */
  constructor(talk, onPick) {
    this.#talk = talk;
    this.#onPick = onPick;
    this.#opener.addEventListener("click", () => this.#toggle(this.#panel.hidden));
    find("[data-close]", this.#panel).addEventListener("click", () => this.#toggle(false));
    this.#panel.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#toggle(false);
      // The arrows scroll the messages here, and no letter may make a move.
      event.stopPropagation();
    });
    this.#input.addEventListener("input", () => this.#showRoom());
    find("#chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#sendText();
    });
    talk.store.subscribe(() => this.#makeWayForTurn());
  }

  /** @param {Overview} overview */
  show({ chat, phrases, messages }) {
    if (this.#opener.hidden) this.#offerInResult();
    this.#opener.hidden = false;
    find("#chat-form").hidden = !chat.typing;
    setText(find("#chat-notice"), chat.notice ?? "");
    paint(find("#phrases"), phrases, () => phrases.map((phrase) => this.#phraseButton(phrase)));
    const kept = new Set(messages.map(({ message }) => message));
    for (const id of this.#lines.keys()) if (!kept.has(id)) this.#drop(id);
    const seen = this.#newest ?? Infinity;
    for (const message of messages) this.#add(message, message.message > seen);
    this.#newest ??= 0;
    this.#showUnread();
  }

  /** @param {Message} message */
  hear(message) {
    if (this.#lines.has(message.message)) return;
    this.#add(message, true);
    this.#showUnread();
    const { store } = this.#talk;
    const isBeside = !matchMedia(COVERS_FELT).matches && message.seat !== store.seat;
    if (this.#panel.hidden || isBeside) showBubble(store, message);
    if (this.#panel.hidden) announce(`${message.name}: ${message.text}`);
  }

  /**
   * @param {Message} message
   * @param {boolean} isNews
   */
  #add(message, isNews) {
    const id = message.message;
    const known = this.#lines.get(id);
    if (known) {
      known.message = message;
      return;
    }
    const log = this.#log;
    const isMine = message.seat === this.#talk.store.seat;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const words = message.emoji
      ? make("span.reaction", { role: "img", "aria-label": message.text }, message.emoji)
      : make("span.words", { dir: "auto" }, message.text);
    const body = isMine
      ? make("p", {}, words)
      : make(
          "button",
          { type: "button", "aria-haspopup": "dialog" },
          avatar({ face: message.face, frame: null }, 0),
          make("b", {}, message.name),
          " ",
          words,
        );
    const line = { message, element: make(isMine ? "li.outgoing" : "li", { "data-message": id }, body) };
    if (!isMine) body.addEventListener("click", () => this.#onPick(line.message));
    const later = [...this.#lines.keys()].filter((other) => other > id);
    this.#list.insertBefore(line.element, this.#lines.get(Math.min(...later))?.element ?? null);
    this.#lines.set(id, line);
    this.#newest = Math.max(this.#newest ?? 0, id);
    if (isNews && !isMine && this.#panel.hidden) this.#unread.add(id);
    if (this.#lines.size > MOST_KEPT) this.#drop(Math.min(...this.#lines.keys()));
    if (isAtEnd || isMine) log.scrollTop = log.scrollHeight;
  }

  /** @param {number} id */
  #drop(id) {
    this.#lines.get(id)?.element.remove();
    this.#lines.delete(id);
    this.#unread.delete(id);
  }

  #showUnread() {
    const count = this.#unread.size;
    const mark = find(".unread", this.#opener);
    mark.hidden = !count;
    setText(mark, formatNumber(count));
    const label = ngettext("Chat, %(count)s unread message", "Chat, %(count)s unread messages", count);
    this.#opener.ariaLabel = count ? fill(label, { count }) : null;
  }

  /** @param {boolean} isOpen */
  #toggle(isOpen) {
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.hidden = !isOpen;
    this.#opener.ariaExpanded = String(isOpen);
    document.body.classList.toggle("chatting", isOpen);
    if (!isOpen) {
      if (hadFocus) this.#opener.focus();
      return;
    }
    this.#unread.clear();
    this.#showUnread();
    this.#log.scrollTop = this.#log.scrollHeight;
    // On a phone the text box would bring up a keyboard over the phrases.
    const types = this.#talk.overview?.chat.typing && matchMedia("(hover: hover)").matches;
    (types ? this.#input : this.#log).focus();
  }

  /** A result is modal, and is just when people want to say something. */
  #offerInResult() {
    const result = /** @type {HTMLDialogElement} */ (find("#result"));
    const open = () => {
      result.close();
      this.#toggle(true);
    };
    find("header [data-close]", result).before(button(gettext("Chat"), open, ".small"));
  }

  #makeWayForTurn() {
    const { isMyTurn, seat } = this.#talk.store;
    const isWriting = document.activeElement === this.#input && this.#input.value !== "";
    if (isMyTurn && !this.#wasMyTurn) {
      // One's own bubble lies over the pile to take from.
      removeBubble(seat);
      if (!isWriting && matchMedia(COVERS_FELT).matches) this.#toggle(false);
    }
    this.#wasMyTurn = isMyTurn;
  }

  /** @param {Overview["phrases"][number]} phrase */
  #phraseButton({ phrase, text, emoji }) {
    const say = () => {
      if (matchMedia(COVERS_FELT).matches) this.#toggle(false);
      this.#send({ type: "phrase", phrase });
    };
    const element = button(emoji ?? text, say, emoji ? ".reaction" : ".small");
    if (emoji) element.title = element.ariaLabel = text;
    return element;
  }

  async #sendText() {
    const text = this.#input.value;
    if (!text.trim() || this.#isSending) return;
    this.#isSending = true;
    const isSent = await this.#send({ type: "chat", text });
    this.#isSending = false;
    // A refused message stays to be mended, and so does whatever was typed in the meantime.
    if (isSent && this.#input.value.startsWith(text))
      this.#input.value = this.#input.value.slice(text.length);
    this.#showRoom();
  }

  /** @param {TalkRequest} request */
  #send(request) {
    const { store, line } = this.#talk;
    if (store.link !== "online") toast(gettext("Not sent: there is no connection."));
    return line.ask(request);
  }

  #showRoom() {
    const room = (this.#talk.overview?.chat.longest ?? Infinity) - [...this.#input.value].length;
    const counter = find("#chat-room");
    setText(counter, room <= COUNTED_FROM ? formatNumber(room) : "");
    counter.classList.toggle("over", room < 0);
  }
}
