// An export or an import: sending its files, and asking the server how far it has come. See templates/transfer.html.

// `ended()` hears that the server has finished work whose answer this page did not get.
function Transfer(box, { ended = () => {}, busy = () => {} } = {}) {
  const [bar, label, status, alert] = ["progress", "label", "[role=status]", "[role=alert]"].map((each) => box.querySelector(each));
  const path = box.dataset.transfer;
  const BETWEEN_LOOKS = 500; // ms
  const PATIENCE = 60000; // ms of silence
  const [LOOKS_TO_BEGIN, LOOKS_TO_GO_ON] = [40, 6]; // after which work that the server knows nothing of is given up
  const DROPPED = "The link to the server has dropped. Waiting for it…";
  const STOPPED = "The server did not get it, or stopped before it had finished. Try again: nothing will come in twice.";
  let current; // { attempt, xhr, begun }: the one that is followed

  function draw({ doing = "", percent, done = "", problem = "" }) {
    label.querySelector("span").textContent = percent === undefined ? doing : `${doing}: ${percent}%`;
    if (percent === undefined) bar.removeAttribute("value");
    else bar.value = percent;
    [status.textContent, alert.textContent] = [done, problem];
    [label.hidden, status.hidden, alert.hidden, box.hidden] = [!doing, !done, !problem, !(doing || done || problem)];
    busy(Boolean(doing));
  }

  function stop(shown) {
    const xhr = current?.xhr;
    current = null;
    xhr?.abort();
    Stored.set(`transfer ${path}`, "");
    draw(shown);
  }

  const complain = (problem) => stop({ problem });

  function begin(doing, attempt = crypto.getRandomValues(new Uint32Array(2)).join("-")) {
    stop({ doing });
    Stored.set(`transfer ${path}`, attempt); // so that whoever comes back to the page learns how it ended
    return (current = { attempt, address: `${path}?attempt=${attempt}` });
  }

  // Gives undefined if the server cannot be reached, and null if it knows of no such work.
  async function ask() {
    try {
      const answer = await fetch(`${box.dataset.asks}?of=${path}`, { headers: Kept.headers(), signal: AbortSignal.timeout(10000) });
      if (answer.status === 401) return { state: "failed", message: complaintIn(await answer.text()), attempt: current?.attempt };
      if (answer.ok) return await answer.json();
    } catch {}
  }

  function complaintIn(html) {
    const alerts = new DOMParser().parseFromString(html, "text/html").querySelectorAll("[role=alert]");
    return [...alerts].map((each) => each.textContent.trim()).join("\n");
  }

  async function follow(mine) {
    for (let unheard = 0, unanswered = 0; ; ) {
      await new Promise((resume) => setTimeout(resume, BETWEEN_LOOKS));
      const told = mine === current && (await ask());
      if (mine !== current) return;
      unanswered = told === undefined ? unanswered + 1 : 0;
      if (unanswered) {
        if (unanswered > 1) draw({ doing: DROPPED });
      } else if (told?.attempt === mine.attempt && told.state !== "running") {
        if (mine.xhr) continue; // its own answer is on the way, and says more
        return told.state === "done" ? (stop({ done: told.message }), ended()) : complain(told.message);
      } else if (told?.state === "running" || mine.xhr) {
        unheard = 0;
        mine.heard?.();
        mine.begun ||= told?.attempt === mine.attempt;
        draw(told?.state === "running" ? { doing: told.message, percent: told.percent } : { doing: "Waiting for the server" });
      } else if (++unheard > (mine.begun ? LOOKS_TO_GO_ON : LOOKS_TO_BEGIN)) {
        return complain(STOPPED);
      }
    }
  }

  // Calls `answered(xhr)` if the server takes it. With the same `key`, a second try imports nothing more.
  function upload(body, key, answered) {
    const mine = begin("Sending");
    box.scrollIntoView({ block: "nearest" });
    const xhr = (mine.xhr = new XMLHttpRequest()); // fetch cannot tell how far an upload has come
    let silence, sent;
    mine.heard = xhr.onprogress = () => {
      clearTimeout(silence);
      silence = setTimeout(() => xhr.abort(), PATIENCE);
    };
    xhr.upload.onprogress = ({ loaded, total }) => {
      mine.heard();
      draw({ doing: "Sending", percent: Math.floor((100 * loaded) / total) });
    };
    xhr.upload.onload = () => {
      sent = true;
      draw({ doing: "Waiting for the server" });
      follow(mine);
    };
    xhr.onloadend = () => {
      if (mine !== current) return;
      mine.xhr = null;
      if (xhr.status === 200) return stop({}), answered(xhr);
      const problem = complaintIn(xhr.responseText);
      if (problem || !sent) complain(problem || STOPPED);
      else mine.begun = true; // the server may be going on with it, so `follow` does too
    };
    xhr.open("POST", mine.address);
    for (const header of Object.entries({ ...Kept.headers(), "Idempotency-Key": key })) xhr.setRequestHeader(...header);
    mine.heard();
    xhr.send(body);
  }

  // The browser itself fetches the file, from the address that this gives.
  function download() {
    follow(begin("Starting"));
    box.scrollIntoView({ block: "nearest" });
    return current.address;
  }

  // The work outlives a reload, Back or a closed page.
  ask().then((told) => {
    const awaited = told?.attempt && told.attempt === Stored.get(`transfer ${path}`);
    if (!current && (awaited || told?.state === "running")) follow(Object.assign(begin(told.message, told.attempt), { begun: true }));
  });

  return { begin, complain, upload, download, busy: () => Boolean(current) };
}

// A link or a form that leads to a download.
for (const box of document.querySelectorAll("[data-transfer][data-download]")) {
  const transfer = Transfer(box);
  const control = document.querySelector(`[href="${box.dataset.transfer}"], [action="${box.dataset.transfer}"]`);
  const [name, address] = control.matches("a") ? ["click", "href"] : ["submit", "action"];
  addEventListener(name, (event) => {
    if (!control.contains(event.target) || event.defaultPrevented) return;
    if (transfer.busy()) event.preventDefault();
    else control[address] = transfer.download();
  });
}
