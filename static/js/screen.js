// The screen for a television. Nobody is there to reload it, so it reconnects for as long as its link holds.

(() => {
  const DISMISSED = 4403;
  const SILENCE = 45000; // the server speaks at least every 20 seconds
  const SMALLEST = 0.3;
  const status = document.getElementById("connection");
  let socket, timer, stillness;

  // The party goes first, since the rest get the room that it leaves.
  function fit() {
    for (const part of [...document.querySelectorAll("[data-fits]")].reverse()) {
      for (let scale = 1; scale > SMALLEST; scale *= 0.94) {
        part.style.setProperty("--fit", scale);
        if (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1) break;
      }
    }
  }

  function show(live) {
    status.classList.toggle("live", live);
    status.textContent = live ? "Live" : "Offline";
  }

  function drop() {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function lose() {
    drop();
    show(false);
    timer = setTimeout(connect, 2000);
  }

  function switchOff() {
    drop();
    document.body.innerHTML = '<main><h1 class="off">This screen has been switched off.</h1></main>';
  }

  function connect() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}live/`);
    timer = setTimeout(lose, 8000);
    socket.onclose = ({ code }) => (code === DISMISSED ? switchOff() : lose());
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE);
      show(true);
      for (const [id, html] of Object.entries(JSON.parse(data))) document.getElementById(id).outerHTML = html;
      fit();
    };
  }

  // The pointer and the button go away when the mouse rests.
  function stir() {
    document.body.classList.remove("still");
    clearTimeout(stillness);
    stillness = setTimeout(() => document.body.classList.add("still"), 3000);
  }

  document.getElementById("fill").addEventListener("click", () => document.documentElement.requestFullscreen());
  addEventListener("pointermove", stir);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  stir();
  fit();
  connect();
})();
