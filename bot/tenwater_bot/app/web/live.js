// The line to the run. It stays open on every page, since the run stops when the last one closes.
import { apiAddress, tell } from "./api.js";
import { sentence } from "./translation.js";

// It sends "change" for a new `run`, and "picture" for a new `picture`.
class Live extends EventTarget {
  run = null;
  picture = null;
  mayStart = false;
  isClosed = false;

  connect() {
    this.socket = new WebSocket(String(apiAddress("live")).replace("http", "ws"));
    this.socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    this.socket.onclose = () => this.#take({ isClosed: true, mayStart: false, run: this.run && { ...this.run, isOver: true } });
  }

  send(what, details = {}) {
    if (!this.isClosed) this.socket.send(JSON.stringify({ do: what, ...details }));
  }

  #take(message) {
    if (message.error) return tell(sentence(message.error), true);
    Object.assign(this, message);
    if (!this.run?.showsPicture) this.picture = null;
    this.dispatchEvent(new Event(message.picture ? "picture" : "change"));
  }
}

export const live = new Live();
