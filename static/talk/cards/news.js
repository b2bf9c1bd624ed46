/** Telling the player of a treat or a friend request. What stays by the seats comes with the overview. */
/** @import { Talk, TalkFrame } from "../protocol.js" */

import { fill, gettext } from "../../js/i18n.js";
import { toast } from "../../table/views/toast.js";

const FOR_YOU = {
  tea: gettext("%(giver)s treats you to tea."),
  coffee: gettext("%(giver)s treats you to coffee."),
  simit: gettext("%(giver)s treats you to a simit."),
};
const FOR_ANOTHER = {
  tea: gettext("%(giver)s treats %(recipient)s to tea."),
  coffee: gettext("%(giver)s treats %(recipient)s to coffee."),
  simit: gettext("%(giver)s treats %(recipient)s to a simit."),
};
const ASKS = gettext("%(name)s wants to be friends. Open their card to accept.");
const ACCEPTS = gettext("You and %(name)s are friends.");

/**
 * @param {Talk} talk
 * @param {TalkFrame} frame
 */
export function hearNews({ line }, frame) {
  if (frame.type === "treat") {
    const { giver, recipient } = frame;
    toast(fill((frame.for_you ? FOR_YOU : FOR_ANOTHER)[frame.treat], { giver, recipient }));
  } else if (frame.type === "friendship") toast(fill(frame.accepted ? ACCEPTS : ASKS, { name: frame.name }));
  else return;
  line.tell({ type: "talk" });
}
