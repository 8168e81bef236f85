// Ask the server from one of the desk's pages, and say so when that fails.
import { element, phrase } from "./dom.js";
import { post, Refusal } from "./server.js";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A request that may take as long as the sandbox needs. */
export const postWithoutTimeout = (url, body) => post(url, body, { signal: null });

/** Why a request failed. `otherwise` names the phrase for a server that gave no answer. */
export function failureText(error, otherwise = "unreached") {
  const words = element("p");
  if (error instanceof Refusal) words.innerHTML = error.message;
  else words.append(phrase(otherwise));
  return words;
}
