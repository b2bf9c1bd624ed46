// Gives each number field with `data-picks` a row of buttons for its usual values.

/** @param {HTMLInputElement} input */
function addPicks(input) {
  const row = document.createElement("div");
  row.className = "segments";
  const buttons = (input.dataset.picks ?? "").split(" ").map((value) => {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = value;
    button.addEventListener("click", () => {
      input.value = value;
      mark();
    });
    return button;
  });
  function mark() {
    for (const button of buttons) button.ariaPressed = String(button.textContent === input.value);
  }
  input.addEventListener("input", mark);
  input.replaceWith(row);
  row.append(...buttons, input);
  mark();
}

for (const input of document.querySelectorAll("input")) {
  if (input.dataset.picks) addPicks(input);
}
