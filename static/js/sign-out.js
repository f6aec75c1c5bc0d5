// Signing out leaves none of the account's unsent work on the device.

for (const form of document.querySelectorAll("[data-signs-out]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const keys = Kept.keys();
    const labels = new Set(keys.map((key) => `• ${Kept.read(key)?.label?.trim()}`));
    if (keys.length && !confirm(`This has not been sent, and signing out discards it:\n\n${[...labels].join("\n")}\n\nSign out anyway?`)) return;
    keys.forEach(Kept.drop);
    ifStorage(() => sessionStorage.clear());
    const pictures = Kept.files((store) => store.delete(IDBKeyRange.bound(Kept.prefix, `${Kept.prefix}\uffff`)));
    await new Promise((resolve) => {
      pictures.then(resolve);
      setTimeout(resolve, 2000); // storage that hangs must not keep anyone signed in
    });
    form.submit();
  });
}
