// Injected into a game's page by the tests. Reports the game's own state at each press and each rest, and runs orders.
// state() gives { cells, level, tank, busy, notice }; grid() gives the grid's place in the page, and any columns but 6.
export function referee(state, grid) {
  const send = data => fetch("/referee", { method: "POST", body: JSON.stringify(data) });
  let rested = performance.now(), before = "", reported = "", presses = 0;
  setInterval(() => {
    const now = state(), cells = now.cells.join("");
    if (now.busy || now.notice || cells !== before) rested = performance.now();
    else if (reported !== (reported = JSON.stringify(now))) report();
    before = cells;
  }, 8);
  addEventListener("pointerdown", event => {
    const { x, y, width, columns = 6 } = grid(), { cells, level, tank, busy, notice } = state();
    const rows = cells.length / columns;
    const cell = [event.clientY - y, event.clientX - x].map(at => Math.floor(at / width * columns) + 1);
    const onBoard = event.target.closest("canvas, #wrap") && Math.min(...cell) >= 1 && cell[0] <= rows && cell[1] <= columns;
    const on = notice === "lost" && event.target.closest("#notice button") ? "restart" : notice && event.target.closest("#notice, #next") ? "notice" : ["restart", "start"].includes(event.target.id) ? event.target.id
      : onBoard && !notice ? "cell" : "stray";
    const swallowed = on === "cell" && window.swallowEvery > 0 && ++presses % window.swallowEvery === 0;
    if (swallowed) event.stopPropagation();
    const board = cells.join("").match(RegExp(`.{${columns}}`, "g"))?.join("/");
    const corner = [event.screenX - event.clientX + x, event.screenY - event.clientY + y];
    const region = [...corner, width, width * rows / columns].map(Math.round);
    const playing = tank > 0 && notice !== "lost";
    send({ on, playing, region, cell, board, level, tank, busy, swallowed, waited: (performance.now() - rested) / 1000 });
  }, true);
  window.report = () => send({ on: "report", ...state() });
  (async () => {
    for (;;) (0, eval)(await (await fetch("/orders")).text());
  })();
}
