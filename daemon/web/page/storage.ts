// What the page remembers in this browser. A browser may refuse to store anything, and then it remembers nothing.
// Use it only once the module has started: Chromium may give a file that asks at once an empty storage.
const PREFIX = "chancellor.";

/** Another version of the page may have written it, so the caller checks what it gets. */
export function recall(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** False if the browser would not keep it. */
export function remember(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Hears when another tab changes it. */
export function watch(name: string, signal: AbortSignal, onChange: () => void): void {
  addEventListener("storage", ({ key }) => key === PREFIX + name && onChange(), { signal });
}
