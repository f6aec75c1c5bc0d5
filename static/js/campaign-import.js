// Importing a campaign, on the list of games.

(() => {
  const form = document.getElementById("move");
  const transfer = Transfer(form.querySelector("[data-transfer]"), {
    ended: () => location.reload(),
    busy: (now) => (form.querySelector("button").disabled = now),
  });
  let key; // one for each chosen file, so that a retry does not import a second campaign
  form.elements.file.addEventListener("change", () => (key = null));

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    transfer.upload(new FormData(form), (key ??= Kept.newKey()), (xhr) => location.assign(xhr.responseURL));
  });
})();
