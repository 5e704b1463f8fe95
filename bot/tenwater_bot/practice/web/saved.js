// Keeps the game in its tab, for a reload. Where the browser refuses storage, a reload begins a new game.
const options = new URLSearchParams(location.search);
options.delete("skin");
const key = `game?${options}`;

export function save(state) {
  try {
    sessionStorage.setItem(key, JSON.stringify(state));
  } catch {}
}

// Returns what was saved, unless the page has been opened afresh.
export function saved() {
  try {
    return performance.getEntriesByType("navigation")[0].type === "navigate" ? null : JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
