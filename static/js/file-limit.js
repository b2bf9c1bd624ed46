// Refuses a file that is over its field's `data-most-bytes` before it is uploaded.

for (const input of document.querySelectorAll("input")) {
  const { mostBytes, tooLarge = "" } = input.dataset;
  if (!mostBytes) continue;
  input.addEventListener("change", () => {
    const size = input.files?.[0]?.size ?? 0;
    input.setCustomValidity(size > Number(mostBytes) ? tooLarge : "");
    input.reportValidity();
  });
}
