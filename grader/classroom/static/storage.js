// The browser's own storage, which may be full or switched off.

function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/** False if the value could not be stored. */
export function store(key, value) {
  return attempt(() => {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  }, false);
}

export const load = (key) => attempt(() => JSON.parse(localStorage.getItem(key)), null);

export const remove = (key) => attempt(() => localStorage.removeItem(key));

export const storedKeys = (prefix) =>
  attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));

/** Call `listener` with the new value whenever another tab changes this key. */
export function onStored(key, listener) {
  addEventListener("storage", (event) => event.key === key && listener(load(key)));
}
