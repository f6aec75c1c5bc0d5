// Leaving the page sends what has been typed, and waits until all of it has arrived.

const Leaving = (() => {
  let destination = null;
  let gone = false;

  const addBoxes = () => [...document.querySelectorAll("form[data-adds]")].filter((form) => form.elements.name.value.trim());
  const unsent = () => Outbox.busy() || Fields.unsaved() || addBoxes().length > 0;

  function sendAll() {
    Fields.saveAll();
    for (const form of addBoxes()) form.requestSubmit();
  }

  // True if it navigated now.
  function go(address) {
    gone = !Outbox.busy();
    destination = gone ? null : address;
    if (gone) location.assign(address);
    return gone;
  }

  document.addEventListener("click", (event) => {
    destination = null; // any new click cancels a pending navigation
    const link = event.target.closest("a[href]:not([target], [download], [href^='#'])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    sendAll();
    if (!Outbox.busy()) return;
    event.preventDefault();
    go(link.href);
  });
  document.addEventListener("input", () => (destination = null));
  document.addEventListener("outbox:answered", ({ detail }) => {
    if (!destination) return;
    if (!detail.refused) return go(destination);
    destination = null;
    document.querySelector(".note .error")?.scrollIntoView({ block: "center" });
  });

  // Save now: a phone may discard a hidden tab.
  document.addEventListener("visibilitychange", () => document.hidden && Fields.saveAll());
  addEventListener("beforeunload", (event) => {
    Fields.saveAll();
    if (unsent()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    gone = false;
    Fields.saveAll();
    Outbox.abandon();
  });

  return { go, unsent, begun: () => gone || Boolean(destination) };
})();
