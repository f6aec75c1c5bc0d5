// The page's socket. It sends its last log `seq` on connecting and gets all later news, so reconnects lose nothing.

const Live = (() => {
  const page = document.body.dataset;
  const status = document.getElementById("connection");
  const DISMISSED = 4403;
  const SILENCE = 45000; // the server speaks at least every 20 seconds
  let socket, timer, troubled;
  let tries = 0;

  function morph(element, update) {
    const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
    const { id } = element;
    const hadFocus = element.contains(document.activeElement);
    Idiomorph.morph(element, update, {
      callbacks: {
        beforeNodeMorphed: (old, fresh) => !isElement(old) || (!old.matches("[data-keep]") && Fields.mayUpdate(old, fresh) && !unchanged(old, fresh)),
        beforeNodeRemoved: (old) => !isElement(old) || !Fields.unsaved(old),
        beforeAttributeUpdated: (name) => !["open", "tabindex", "data-unsent", "data-deaf"].includes(name),
      },
    });
    const morphed = document.getElementById(id);
    htmx.process(morphed);
    // If the focused button has gone, the keyboard carries on from where it was.
    if (hadFocus && document.activeElement === document.body) {
      morphed.tabIndex = -1;
      morphed.focus({ preventScroll: true });
    }
  }

  // Skip unchanged rows: isEqualNode is much faster than morphing them.
  const unchanged = (old, fresh) => !old.querySelector("[data-path]") && !old.dataset.path && old.isEqualNode(fresh);

  function receive({ seq, shape, fresh, regions, entries, glances, notes }) {
    if (shape && shape !== page.shape) return reload();
    page.seq = seq;
    if (notes) Live.notes = notes;
    if (fresh) Log.clear();
    for (const html of entries) Log.add(html);
    for (const html of regions) morph(document.getElementById(html.match(/id="([^"]+)"/)[1]), html.trim());
    document.dispatchEvent(new Event("live:updated"));
    const { script, seen } = document.getElementById("waiting").dataset;
    if (glances && (troubled ||= glances !== (localStorage[seen] ?? "{}"))) import(script).then((breaks) => breaks.follow(glances));
  }

  // Layout or access changed: reload, unless unsaved text would be lost.
  function reload() {
    drop();
    if (!Leaving.unsent() && !Leaving.begun()) location.reload();
    else timer = setTimeout(connect, 3000);
  }

  function show(live) {
    status.classList.toggle("live", live);
    status.textContent = live ? "Live" : "Offline";
  }

  function drop() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function lose() {
    drop();
    show(false);
    timer = setTimeout(connect, Math.min(250 * 2 ** tries++, 3000));
  }

  function connect() {
    drop();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${page.socket}&after=${page.seq}`);
    timer = setTimeout(lose, 8000);
    socket.onclose = ({ code }) => (code === DISMISSED ? (show(false), reload()) : lose());
    socket.onmessage = ({ data }) => {
      tries = 0;
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE);
      if (!status.matches(".live")) show(true);
      const news = JSON.parse(data);
      if ("seq" in news) Taps.redraw(() => receive(news));
    };
  }

  // A phone that slept may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", lose);
  connect();

  return { morph };
})();
