// Messages in the user's language, from the same catalogue as Python's. page.py makes catalogue.js.
import { messages } from "./catalogue.js";

const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const tr = (message, values = {}) => filled(messages[message] ?? message, values);

// `count` fills in {count}. Chinese has one form for any number.
export const trPlural = (singular, plural, count, values = {}) =>
  filled(messages[singular] ?? (count === 1 ? singular : plural), { count, ...values });

export const listed = items => items.join(tr("{first}, {second}", { first: "", second: "" }));

// Gives a translated message a capital and a full stop. A file's name at its start keeps its case.
export function sentence(message) {
  const text = (message ?? "").replace(/^[a-z](?=[a-z']*[ ,])/, letter => letter.toUpperCase());
  return !text || /[.?!。？！]$/.test(text) ? text : tr("{sentence}.", { sentence: text });
}
