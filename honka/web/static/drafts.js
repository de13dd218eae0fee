// Keeps what was typed beside a pair, in this tab, until a verdict with it has been recorded.

const note = document.getElementById("note");
const sent = sessionStorage.getItem("honka sent");
if (sent && document.querySelector("[data-recorded]")) sessionStorage.removeItem(sent);
sessionStorage.removeItem("honka sent");

function keep(field, key) {
  field.value = sessionStorage.getItem(key) ?? field.value;
  // The note of a verdict that was just undone is given only once.
  if (field.value) sessionStorage.setItem(key, field.value);
  field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
}

if (note) {
  const { borrower, source, reviewer } = note.form.elements;
  const key = `honka note ${borrower.value} ${source.value}`;
  keep(note, key);
  keep(reviewer, "honka reviewer");
  note.form.addEventListener("submit", () => sessionStorage.setItem("honka sent", key));
}
