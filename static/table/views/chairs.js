/** The four chairs round the table before the deal, with a room's controls on them. */
/** @import { Request, State } from "../../js/protocol.js" */
/** @import { Screen } from "../screen.js" */

import { button, find, make, paint, setClasses } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { avatar, nameLine, titleLine } from "./avatar.js";
import { announce } from "./live-region.js";
import { placeOf, SEATS } from "./places.js";

/** @type {number | undefined} In a room the table stands still, so that a change of seats can be seen. */
let firstSeat;
/** @type {{ table: string, names: string[] } | null} */
let before = null;

/**
 * @param {Screen} screen
 * @param {State} state
 */
export function renderChairs(screen, state) {
  const { table, seats, you, running } = state;
  firstSeat ??= screen.store.seat;
  const bottom = screen.config.policy.has_host ? firstSeat : screen.store.seat;
  for (const seat of SEATS) {
    const chair = find(`[data-chair="${seat}"]`);
    const expected = running?.wait?.expected[seat];
    chair.dataset.side = placeOf(seat, bottom);
    setClasses(chair, {
      mine: seat === you.seat,
      partner: table.teams && you.seat !== null && seat % 2 === you.seat % 2,
      free: !seats[seat] && !expected,
    });
    const hadFocus = chair.contains(document.activeElement);
    const facts = [seats[seat], expected, you.seat, table.host, table.owner];
    if (paint(chair, facts, () => contents(screen, state, seat)) && hadFocus) chair.focus();
  }
  tellArrivals(state);
}

/** @param {State} state */
function tellArrivals({ table, seats }) {
  const names = seats.flatMap((player) => (player ? [player.name] : []));
  const earlier = before?.table === table.id ? before.names : names;
  before = { table: table.id, names };
  for (const name of names)
    if (!earlier.includes(name)) announce(fill(gettext("%(name)s sat down."), { name }));
  for (const name of earlier)
    if (!names.includes(name)) announce(fill(gettext("%(name)s stood up."), { name }));
}

/**
 * @param {Screen} screen
 * @param {State} state
 * @param {number} seat
 */
function contents({ client, config }, { table, seats, you, running }, seat) {
  const player = seats[seat];
  const expected = running?.wait?.expected[seat];
  const mayMove = config.policy.has_host && you.seat !== null;
  const isHost = mayMove && table.host === you.seat;
  const roles = [
    seat === you.seat && gettext("you"),
    table.teams && (seat + 2) % 4 === you.seat && gettext("partner"),
    (seat === table.host || seat === table.owner) && gettext("host"),
    player?.presence === "away" && gettext("away"),
    !player && expected && gettext("expected"),
  ];
  /**
   * @param {string} label
   * @param {Request} request
   */
  const control = (label, request) => button(label, () => client.ask(request), ".small");
  const mayRemove = isHost && player && seat !== you.seat && seat !== table.owner;
  return [
    avatar(player, seat),
    make(
      "span.sitter",
      {},
      player ? nameLine(player) : make("bdi.aside", {}, expected ?? gettext("Empty seat")),
      player && titleLine(player),
      make("span.aside.roles", {}, roles.filter(Boolean).join(" · ")),
    ),
    make(
      "span.buttons",
      {},
      mayMove && !player && control(gettext("Sit here"), { type: "change_seat", seat }),
      isHost && !player && control(gettext("Add a bot"), { type: "add_bot", seat }),
      mayRemove && control(gettext("Remove"), { type: "remove", seat }),
    ),
  ];
}
