/** The score sheet: a row for each hand. */
/** @import { Scene } from "../screen.js" */
import { formatNumber, gettext } from "../../js/i18n.js";
import { findDialog } from "./dialog.js";
import { find, make, paint } from "./dom.js";
import { SEATS } from "./places.js";
import { endingText, finishTags, goalText, pointsElement, scoreLines } from "./scoring.js";

const dialog = findDialog("#sheet");

/** @param {Scene} screen */
export function openSheet(screen) {
  if (!screen.store.game) return;
  dialog.showModal();
  renderSheet(screen);
  find("tfoot", dialog).scrollIntoView({ block: "nearest" });
}

/** @param {Scene} screen */
export function renderSheet({ store }) {
  const { game, sheet } = store;
  if (!game || !dialog.open) return;
  const names = SEATS.map((seat) => store.nameOf(seat));
  paint(find(".dialog-body", dialog), [sheet, game.totals, names], () => {
    const head = make(
      "tr",
      {},
      make("th", { scope: "col" }, gettext("Hand")),
      ...names.map((name, seat) => make(store.isMe(seat) ? "th.mine" : "th", { scope: "col" }, name)),
    );
    const rows = sheet.map((result) =>
      make(
        "tr",
        {},
        make(
          "th",
          { scope: "row" },
          String(result.hand + 1),
          make("small", {}, endingText(result, store), ...finishTags(result)),
        ),
        ...SEATS.map((seat) =>
          make("td", {}, pointsElement(result.points[seat], game.rules), scoreLines(result.lines[seat])),
        ),
      ),
    );
    const nothingYet = make("tr", {}, make("td.aside", { colspan: 5 }, gettext("No hand has ended yet.")));
    const totals = make(
      "tr",
      {},
      make("th", { scope: "row" }, gettext("Total")),
      ...game.totals.map((total) => make("td", {}, formatNumber(total))),
    );
    return [
      make("p.aside", {}, goalText(game.rules), " ", gettext("Totals include the hand in play.")),
      make(
        "table.sheet",
        {},
        make("thead", {}, head),
        make("tbody", {}, ...(rows.length ? rows : [nothingYet])),
        make("tfoot", {}, totals),
      ),
    ];
  });
}
