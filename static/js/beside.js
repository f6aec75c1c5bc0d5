// A link to an NPC, or to an entry that is due or listed with the scene, opens it beside the page, or over it on a phone.
// It is a step in the history, so Back closes it.

(() => {
  const TO_NPCS = ':is(.long-text, #here, .roster) a[href*="/characters/"]';
  const TO_ENTRIES = ':is(#fallen-due, #coming, #clues) a[href^="/journal/"]';
  const LINKS = `${TO_NPCS}, ${TO_ENTRIES}`;
  const panel = Object.assign(document.createElement("section"), { id: "beside", tabIndex: -1 });
  panel.setAttribute("aria-labelledby", "beside-name");
  const wanted = () => history.state?.beside;
  let drawn; // the address of what is in the panel
  let opener;
  let asked = 0; // only the latest answer counts

  // On a profile's own page, a second one would have the same fields.
  if (document.querySelector(".profile.whole")) return;
  document.querySelector(".frame > aside").prepend(panel);

  // Gives its HTML, or null if this is a player's character or the answer has been overtaken.
  async function fetched(address, otherwise) {
    const turn = ++asked;
    const answer = await fetch(`${address}beside/`, { redirect: "manual" });
    const html = await answer.text();
    if (turn !== asked) return null;
    if (answer.status === 200) return html;
    otherwise(answer.status);
    return null;
  }

  function draw(address, html) {
    if (address === drawn) return Live.morph(panel.firstElementChild, html.trim());
    // The profile that is there stays until its texts are saved.
    if (Fields.unsaved(panel)) return panel.querySelector(".error") ? Outbox.warn("A text here is not saved yet.") : setTimeout(refresh, 200);
    htmx.swap(panel, html, { swapStyle: "innerHTML" });
    panel.scrollTop = 0;
    drawn = address;
  }

  function show(address, html) {
    panel.classList.add("open");
    draw(address, html);
  }

  async function open(link) {
    const html = await fetched(link.pathname, () => Leaving.go(link.href)).catch(() => Outbox.warn("The server cannot be reached."));
    if (!html) return;
    if (!panel.contains(link)) opener = link;
    if (wanted()) history.replaceState({ beside: link.pathname }, "");
    else {
      history.scrollRestoration = "manual"; // or Back would undo any scrolling of the scene meanwhile
      history.pushState({ beside: link.pathname }, "");
      history.scrollRestoration = "auto";
    }
    Taps.redraw(() => {
      show(link.pathname, html);
      panel.focus({ preventScroll: true });
    });
  }

  async function refresh() {
    const address = wanted();
    if (!address) return;
    const html = await fetched(address, (status) => [204, 404].includes(status) && close()).catch(() => null);
    if (html) Taps.redraw(() => address === wanted() && show(address, html));
  }

  const close = () => wanted() && history.back();

  addEventListener("popstate", () => {
    if (wanted()) return refresh();
    const hadFocus = panel.contains(document.activeElement);
    if (hadFocus) document.activeElement.blur();
    panel.classList.remove("open");
    setTimeout(() => (history.scrollRestoration = "auto"));
    // A live update may have drawn the link anew.
    const again = () => [...document.querySelectorAll(LINKS)].find((link) => link.href === opener.href && !panel.contains(link));
    if (hadFocus && opener) (opener.isConnected ? opener : again())?.focus({ preventScroll: true });
  });

  let opening = Promise.resolve();
  document.addEventListener("click", (event) => {
    if (event.target.closest("#beside [data-closes]")) return close();
    const link = event.target.closest(LINKS);
    const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || document.body.dataset.as);
    if (!plain || link?.origin !== location.origin || !/^\/\w+\/\d+\/$/.test(link.pathname) || Dialog.holds(link)) return;
    event.preventDefault();
    opening = open(link);
  });
  document.addEventListener("keydown", ({ key, repeat, target }) => {
    if (key !== "Escape" || repeat || Dialog.isOpen() || document.querySelector(":popover-open")) return;
    if (!target.matches("textarea")) close();
    else if (panel.contains(target)) panel.focus({ preventScroll: true });
  });
  document.addEventListener("live:updated", () => opening.then(refresh));
  refresh();
})();
