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
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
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
