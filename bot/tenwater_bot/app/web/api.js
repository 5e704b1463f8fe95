// Talking to the server. Every address is under the token, as this module's own is.
import { fill, h } from "./dom.js";
import { sentence, tr } from "./translation.js";

export const apiAddress = path => new URL(`../api/${path}`, import.meta.url);

async function request(path, options) {
  const response = await fetch(apiAddress(path), options).catch(error => {
    throw error.name === "AbortError" ? error : new Error(tr("the app does not answer. It may have been closed"));
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

const sending = (data, signal) => ({ method: "POST", body: JSON.stringify(data), signal });

export const get = async (path, signal) => (await request(path, { signal })).json();
export const post = async (path, data, signal) => (await request(path, sending(data, signal))).json();
export const about = await get("about");

// `kind` names the limit. The server holds to it too.
export async function upload(path, file, kind) {
  const limit = about.maxBytes[kind];
  if (file.size > limit) throw new Error(tr("{source}: is larger than the limit of {limit} MB", { source: file.name, limit: limit >> 20 }));
  return (await request(`${path}?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file })).json();
}

// Yields each line of a reply as it comes.
export async function* stream(path, data, signal) {
  const reader = (await request(path, sending(data, signal))).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", part; !(part = await reader.read()).done;) {
    const lines = (text + part.value).split("\n");
    text = lines.pop();
    for (const line of lines.map(it => JSON.parse(it))) {
      if (line.error) throw new Error(line.error);
      yield line;
    }
  }
}

// Shows a message until it is closed or replaced. With none, it only closes the last.
export function tell(text = "", isError = false) {
  const toast = document.querySelector("#toast");
  fill(toast, h("span.grow", text), h("button", { onclick: () => tell() }, tr("Close"))).hidden = !text;
  toast.classList.toggle("error", isError);
}

// Returns a function whose failure is told to the user.
export const reporting = work => async (...given) => {
  try {
    return await work(...given);
  } catch (error) {
    if (error.name !== "AbortError") tell(sentence(error.message), true);
  }
};
