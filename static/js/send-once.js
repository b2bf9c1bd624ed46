// Ignores the second click of a double click. A visitor has no session yet, so the server would take the two
// requests for two people, and seat a guest who never comes.

const DOUBLE_CLICK_MS = 2000;

for (const form of document.querySelectorAll("form[data-send-once]")) {
  let sentAt = Number.NEGATIVE_INFINITY;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}
