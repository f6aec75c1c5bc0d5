// Importing a campaign, on the list of games: first the upload's progress, and then the server's.

(() => {
  const form = document.getElementById("move");
  const sending = document.getElementById("sending");
  const refused = document.getElementById("refused");
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const importing = () => Boolean(document.querySelector("#imports progress"));
  let busy = false;
  let watching;
  // Idempotency key, one per chosen file, so that a retry does not import a second campaign.
  let key;
  form.elements.file.addEventListener("change", () => (key = null));

  function show(words, fraction) {
    const bar = sending.querySelector("progress");
    sending.hidden = false;
    sending.querySelector("span").textContent = words;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
  }

  function setBusy(now, problem = "") {
    busy = form.querySelector("button").disabled = now;
    sending.hidden = true;
    refused.hidden = !problem;
    refused.textContent = problem;
  }

  // Poll the server: an import outlives a reload or a closed page.
  function watch() {
    clearTimeout(watching);
    watching = setTimeout(async () => {
      const page = await fetch(location.href).then((answer) => answer.text()).then(parse, () => null);
      for (const id of page?.getElementById("imports") ? ["games", "imports"] : []) {
        const [ours, theirs] = [document, page].map((each) => each.getElementById(id));
        if (!ours.isEqualNode(theirs)) ours.replaceWith(theirs);
      }
      if (importing()) sending.hidden = true;
      if (busy || importing()) watch();
    }, 500);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const xhr = new XMLHttpRequest(); // fetch cannot tell how far an upload has come
    xhr.upload.addEventListener("progress", ({ loaded, total }) => show("Sending the file", loaded / total));
    xhr.upload.addEventListener("load", () => (show("Reading the file"), watch()));
    xhr.addEventListener("loadend", () => {
      if (xhr.status === 200) return setBusy(false), location.assign(xhr.responseURL);
      const said = parse(xhr.responseText).querySelector("[role=alert]")?.textContent;
      setBusy(false, said ?? "The server did not answer. Press Import again: the campaign will not come twice.");
    });
    xhr.open("POST", form.action);
    xhr.setRequestHeader("HX-Request", "true"); // so that an error comes as a fragment, not a whole page
    xhr.setRequestHeader("Idempotency-Key", (key ??= crypto.getRandomValues(new Uint32Array(4)).join("-")));
    setBusy(true);
    show("Sending the file", 0);
    xhr.send(new FormData(form));
  });

  if (importing()) watch();
})();
