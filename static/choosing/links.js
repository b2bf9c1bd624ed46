// A link marked `data-copied` is copied. Where a browser will not copy, it is followed, to be shared from there.

for (const link of document.querySelectorAll("a")) {
  const { copied } = link.dataset;
  if (!copied) continue;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = copied;
    } catch {
      location.assign(link.href);
    }
  });
}
