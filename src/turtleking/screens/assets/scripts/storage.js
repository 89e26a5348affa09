// localStorage as JSON. Where the browser refuses it, values last as long as the page does.
const unsaved = new Map();

export function get(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function set(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function remove(key) {
  unsaved.delete(key);
  if (savedKeys().includes(key)) localStorage.removeItem(key);
}

export function keys(prefix) {
  return [...new Set([...savedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));
}

function savedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
