/** The score sheet: a row for each hand. */
/** @import { Scene } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { formatNumber, gettext } from "../../js/i18n.js";
import { findDialog } from "./dialog.js";
import { SEATS } from "./places.js";
import {
  endingText,
  finishTags,
  goalText,
  handText,
  pointsElement,
  pointsSince,
  scoreLabel,
  scoreLines,
  totalLabel,
} from "./scoring.js";

const dialog = findDialog("#sheet");

/** @param {Scene} screen */
export function openSheet(screen) {
  if (!screen.store.game) return;
  dialog.showModal();
  renderSheet(screen);
  find("tfoot", dialog).scrollIntoView({ block: "nearest" });
}

/**
 * @param {Node | string} heading
 * @param {(string | Node[])[]} cells
 */
function plainRow(heading, cells) {
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, heading),
    ...cells.map((cell) => make("td", {}, ...[cell].flat())),
  );
}

/** @param {Scene} screen */
export function renderSheet({ store }) {
  const { game, sheet } = store;
  if (!game || !dialog.open) return;
  const names = SEATS.map((seat) => store.nameOf(seat));
  paint(
    find(".dialog-body", dialog),
    [sheet, game.totals, game.lines, game.hand, game.phase, game.rules, names],
    () => {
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
      const { start } = game.rules;
      const opening = start
        ? plainRow(
            make("small", {}, gettext("At the start")),
            SEATS.map(() => formatNumber(start)),
          )
        : null;
      const since =
        game.phase === "playing"
          ? game.lines.map((lines) => lines.reduce((sum, line) => sum + line.points, 0))
          : pointsSince(game, sheet.at(-1));
      const sinceRow =
        (since.some(Boolean) || game.lines.flat().length > 0) &&
        plainRow(
          make("small", {}, game.phase === "over" ? scoreLabel("last_ante") : gettext("This hand so far")),
          since.map((points, seat) => [pointsElement(points, game.rules), scoreLines(game.lines[seat])]),
        );
      const totals = plainRow(totalLabel(game.rules), game.totals.map(formatNumber));
      return [
        make("p.aside", {}, make("b", {}, handText(game.hand, game.rules)), " · ", goalText(game.rules)),
        make(
          "table.sheet",
          {},
          make("thead", {}, head),
          make("tbody", {}, opening, ...rows, !rows.length && !sinceRow && nothingYet, sinceRow),
          make("tfoot", {}, totals),
        ),
      ];
    },
  );
}
