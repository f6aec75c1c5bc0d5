// Importing into the journal: choosing or dropping files, their preview, and then the import itself.

(() => {
  const [form, drop, sending, refused, preview] = ["journal-import", "drop", "sending", "refused", "preview"].map((id) => document.getElementById(id));
  const MOST_FILES = 20000;
  const MOST_BYTES = 250 * 2 ** 20;
  const READ = /\.(md|markdown|txt|pdf|png|jpe?g|jfif|webp|gif|hei[cf]|avif)$/i;
  let chosen = [];
  let latest; // the request whose answer is still wanted
  let turn = 0; // counts the choices, so that a slow one cannot overtake a later one
  let key; // one for each choice of files, so that a retry does not import twice

  function show(words, fraction) {
    const bar = sending.querySelector("progress");
    sending.hidden = !words;
    sending.querySelector("span").textContent = words;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
    for (const button of preview.querySelectorAll("button")) button.disabled = Boolean(words);
  }

  function complain(words) {
    show("");
    refused.hidden = !words;
    refused.textContent = words;
  }

  function send(fields, headers = {}) {
    const body = new FormData();
    for (const [name, value] of [...chosen.map((file) => ["file", file]), ...fields]) body.append(name, value);
    const xhr = (latest = new XMLHttpRequest()); // fetch cannot tell how far an upload has come
    xhr.upload.addEventListener("progress", ({ loaded, total }) => xhr === latest && show("Sending the files", loaded / total));
    xhr.upload.addEventListener("load", () => xhr === latest && show("Reading the files"));
    xhr.addEventListener("loadend", () => xhr === latest && answered(xhr));
    xhr.open("POST", form.action);
    for (const header of Object.entries({ ...Kept.headers(), ...headers })) xhr.setRequestHeader(...header);
    complain("");
    show("Sending the files", 0);
    xhr.send(body);
  }

  function answered(xhr) {
    if (xhr.status === 200) return complain(""), htmx.swap(preview, xhr.responseText, { swapStyle: "innerHTML" });
    const alerts = [...new DOMParser().parseFromString(xhr.responseText, "text/html").querySelectorAll("[role=alert]")];
    const said = alerts.map((each) => each.textContent).join("\n") || (xhr.status === 413 && xhr.responseText);
    complain(said || "The server did not answer. Try again: nothing will come in twice.");
  }

  // What the server would skip is sent empty, so that it is listed and costs no time.
  const slim = ({ path, content }) => ({ path, content: READ.test(path) && !/(^|\/)\./.test(path) ? content : new Blob() });

  // Of a hidden folder, which may hold thousands, one file is enough to have it listed.
  const firstOfHidden = ({ path }) => path.match(/^(.*?\/)??\.[^/]*\//)?.[0] ?? path;

  async function choose(finding) {
    const mine = ++turn;
    latest = null;
    preview.replaceChildren();
    complain("");
    show("Gathering the files");
    try {
      const found = [...new Map((await finding).map((file) => [firstOfHidden(file), file])).values()];
      const zips = found.filter(({ path }) => /^[^/]*\.zip$/i.test(path));
      const others = found.filter((file) => !zips.includes(file)).map(slim);
      const bytes = [...zips, ...others].reduce((sum, { content }) => sum + content.size, 0);
      if (!found.length) return complain("There are no files in that.");
      if (found.length > MOST_FILES || bytes > MOST_BYTES) return complain("That is too much for one import. Bring it in a folder at a time.");
      const files = [...zips.map(({ content }) => content), ...(others.length ? [await Zip.of(others)] : [])];
      if (mine !== turn) return;
      [chosen, key] = [files, crypto.getRandomValues(new Uint32Array(4)).join("-")];
      send([["preview", "on"]]);
    } catch {
      complain("Those files could not be read. Choose them again.");
    }
  }

  async function within(entry) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) return [{ path, content: await new Promise((...then) => entry.file(...then)) }];
    if (entry.name.startsWith(".")) return [{ path: `${path}/-`, content: new Blob() }];
    const [reader, found] = [entry.createReader(), []];
    for (let batch; (batch = await new Promise((...then) => reader.readEntries(...then))).length; ) {
      found.push(...(await Promise.all(batch.map(within))).flat());
    }
    return found;
  }

  const loose = (content) => ({ path: content.webkitRelativePath || content.name, content });

  drop.addEventListener("change", ({ target }) => {
    if (target.files.length) choose([...target.files].map(loose));
    target.value = ""; // so that the same folder can be chosen again
  });

  // The whole page takes a drop. A miss would otherwise open the file in its place.
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      drop.classList.toggle("over", name === "dragover");
      if (name !== "drop") return;
      const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
      const found = items.map((item) => (item.webkitGetAsEntry() ? within(item.webkitGetAsEntry()) : loose(item.getAsFile())));
      choose(Promise.all(found).then((each) => each.flat()));
    });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answers = [...preview.querySelectorAll(":checked")].map(({ value, dataset }) => [value, dataset.file]);
    send(answers, { "Idempotency-Key": key });
  });
})();
