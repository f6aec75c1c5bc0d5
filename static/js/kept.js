// Keeps unsent work on the device, by account, since a phone closes tabs without asking. unsent.js sends it later.

const Kept = (() => {
  const { src, dataset: { account } } = document.currentScript;
  const prefix = `unsent/${account}/`;
  const held = new Map(); // what this tab is sending: for each key, whether it could be stored
  const given = new Map(); // what it has given up, in case storage is full or forbidden
  let latest = 0;

  // Pictures are too large for localStorage. Resolves to nothing on failure.
  const files = (use) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("unsent");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = use(transaction.objectStore("files"));
      transaction.oncomplete = transaction.onabort = () => resolve(request.result);
      opening.result.close();
    };
  }).catch(() => {});

  const keys = () => [...new Set([...(ifStorage(() => Object.keys(localStorage)) ?? []), ...given.keys()])].filter((key) => key.startsWith(prefix));
  const read = (key) => given.get(key) ?? ifStorage(() => JSON.parse(localStorage[key]));

  function keep(work) {
    if (document.body.dataset.as) return;
    work.page ??= [document.title, location.pathname];
    work.made ??= latest = Math.max(Date.now(), latest + 1); // no ties, so that it also gives the order
    held.set(work.key, ifStorage(() => (localStorage[work.key] = JSON.stringify(work))));
  }

  function drop(key) {
    if (read(key)?.file) files((store) => store.delete(key));
    held.delete(key);
    given.delete(key);
    ifStorage(() => localStorage.removeItem(key));
  }

  function giveUp(work) {
    if (!held.get(work.key)) given.set(work.key, work);
    held.delete(work.key);
    recover();
  }

  function recover() {
    if (document.hidden || document.body.dataset.as || keys().every((key) => held.has(key))) return;
    const script = Object.assign(document.createElement("script"), { src: new URL("unsent.js", src) });
    script.onload = () => script.remove();
    script.onerror = () => (script.remove(), setTimeout(recover, 3000));
    document.head.append(script);
  }

  // Signing in again in another tab changes the cookie. If that was as someone else, the server refuses.
  const headers = () => ({
    "HX-Request": "true",
    "X-CSRFToken": document.cookie.match(/(?:^| )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf,
    "X-Account": account,
  });

  // A tab that is awake tells the others what to leave alone.
  const tabs = ifStorage(() => new BroadcastChannel(prefix));
  tabs?.addEventListener("message", ({ data }) => data === "?" && tabs.postMessage([...held.keys()]));
  document.addEventListener("visibilitychange", recover);
  addEventListener("pageshow", recover);

  return {
    prefix, held, tabs, headers, files, keys, read, keep, drop, giveUp,
    // Not randomUUID: a table's LAN is plain HTTP, which lacks it.
    newKey: () => prefix + crypto.getRandomValues(new Uint32Array(4)).join("-"),
    // Another tab has dealt with it, or has signed out.
    settled: (key) => held.get(key) && !read(key),
    old: (work) => Date.now() - work.made > work.lasts,
  };
})();
