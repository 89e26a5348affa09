// Whether this browser has all that Pyodide needs, so that no other fetches 5 MB in vain.

// Pyodide has static blocks, which cannot be looked for. Lookbehind came with them, in iOS 16.4.
function hasLookbehind() {
  try {
    return RegExp(["(?<=a)", "b"].join("")).test("ab");
  } catch {
    return false;
  }
}

// WebAssembly.Tag came after static blocks in Chromium and Firefox.
export const canRunEngine =
  "BroadcastChannel" in window && "Tag" in (window.WebAssembly ?? {}) && hasLookbehind();
