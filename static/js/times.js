// The log's own page also says when each entry was really made, in this device's time zone.

(() => {
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

  function write() {
    for (const time of document.querySelectorAll("#log time:empty")) time.textContent = `played ${format.format(new Date(time.dateTime))}`;
  }

  write();
  document.addEventListener("live:updated", write);
})();
