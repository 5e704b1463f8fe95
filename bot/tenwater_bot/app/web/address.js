// The Analyse page's position, as its address holds it.
//   board, max        the notation, and the biggest drop
//   tank, tankFrom    at the start; "read" from the screenshot, or "game" in a review. With none, it is assumed
//   rules, rulesFrom  a name or a rules file's JSON; the profile that knows them, or "game"
//   moves, at         the clicks that have been tried, and how many of them are not undone
//   shot, doubts      the screenshot's key; the positions that could not be read, or "all"
//   goal              in a puzzle, the tank that the better plan ends with
const number = text => /^\d{1,4}$/.test(text ?? "") ? Number(text) : null;
const numbers = text => text?.match(/\d+/g)?.map(Number) ?? [];

export function readAddress(query) {
  const texts = Object.fromEntries(["board", "tankFrom", "rules", "rulesFrom", "shot"].map(key => [key, query.get(key) ?? ""]));
  const moves = (query.get("moves")?.split("_") ?? []).map(numbers).filter(cell => cell.length === 2);
  return {
    ...texts,
    ...Object.fromEntries(["max", "tank", "goal"].map(key => [key, number(query.get(key))])),
    moves,
    at: Math.min(moves.length, number(query.get("at")) ?? moves.length),
    doubts: query.get("doubts") === "all" ? "all" : numbers(query.get("doubts")),
    isEditing: query.has("isEditing"),
  };
}

export function addressOf({ moves = [], at = moves.length, doubts = [], ...rest }) {
  const parts = { ...rest, moves: moves.map(cell => cell.join("-")).join("_"), at: at < moves.length ? at : null, doubts: String(doubts) };
  const kept = Object.entries(parts).filter(([, value]) => value || value === 0);
  return `#analyse?${String(new URLSearchParams(kept)).replaceAll("%2F", "/")}`;
}
