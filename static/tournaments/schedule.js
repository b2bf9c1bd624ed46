// A blank form starts in the organiser's own time zone.

const zones = document.querySelector("[data-blank] select[name=zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones instanceof HTMLSelectElement && [...zones.options].some((option) => option.value === own)) {
  zones.value = own;
}
