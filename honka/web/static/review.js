// The review page's keys. Each presses a control that works without this script.

document.documentElement.classList.add("keys");

let leaving = false;
addEventListener("pageshow", () => { leaving = false; });

// A second press before the next pair arrives would judge this one twice.
addEventListener("submit", (event) => {
  if (leaving) event.preventDefault();
  leaving = true;
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // Safari sends the Enter that ends a composition after its end, and marks it only by this code.
  if (event.isComposing || event.keyCode === 229) return;
  if (event.target.matches("input, select, textarea")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.id === "note")) event.target.blur();
    return;
  }
  const key = CSS.escape(event.key.normalize("NFKC").toLowerCase());
  const control = document.querySelector(`[data-key="${key}"]`);
  if (!control || leaving) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
