// maxlength would cut a long paste without a word, so the form is refused with a message instead.
const passage = document.querySelector("textarea[data-most]");
passage.addEventListener("input", () => {
  const tooLong = [...passage.value].length > Number(passage.dataset.most);
  passage.setCustomValidity(tooLong ? passage.dataset.tooLong : "");
  if (tooLong) passage.reportValidity();
});
