// Starts the module, draws the frame, and opens the view that the address names.
import { button, element, fill, setAttributes } from "./dom";
import { assets, unpack } from "./engine/assets";
import { startLanguage } from "./engine/language";
import { startModule } from "./engine/module";
import { words, wordsIn } from "./engine/words";
import { recall, remember } from "./storage";
import { HOME, VIEWS } from "./views/views";

const BOARD_THEMES = 3;

function themeButton(): HTMLElement {
  const wear = (theme: number): void => {
    document.documentElement.dataset.theme = String(theme);
  };
  wear(Number(recall("theme")) || 0);
  const label = words("Change the board's colours");
  const change = (): void => {
    const theme = (Number(document.documentElement.dataset.theme) + 1) % BOARD_THEMES;
    wear(theme);
    remember("theme", theme);
  };
  return button(element("span", { class: "swatch" }), change, { class: "quiet", "aria-label": label, title: label });
}

function showFailure(reason: unknown): void {
  document.querySelector(".failure")?.remove();
  const notice = element(
    "div",
    { class: "card failure", role: "alert" },
    element("p", {}, words("Something went wrong: {reason}", { reason: String(reason) })),
  );
  notice.append(button(wordsIn("on the page", "Reload"), () => location.reload()));
  document.querySelector("header")?.after(notice);
}

function startFrame(): void {
  const main = element("main");
  const links = new Map(VIEWS.filter(({ isListed }) => isListed).map((view) => [view, element("a", {}, view.title())]));
  const brand = element(
    "span",
    { class: "brand" },
    element("span", { class: "mark figure-wN" }),
    element("span", {}, "Chancellor"),
  );
  document
    .getElementById("needs")
    ?.replaceWith(element("header", {}, brand, element("nav", {}, ...links.values()), themeButton()), main);

  let leaving = new AbortController();
  const route = (): void => {
    const [, name, argument = ""] = /^#([^=]*)=?(.*)/.exec(location.hash) ?? [];
    const view = VIEWS.find((each) => each.name === name) ?? HOME;
    leaving.abort();
    leaving = new AbortController();
    document.title = `${view.title()} · Chancellor`;
    fill(main);
    view.open(main, { argument, signal: leaving.signal });
    for (const [each, link] of links) {
      const needed = each.argument?.();
      const href = `#${each.name}${needed ? `=${needed}` : ""}`;
      setAttributes(link, { href, hidden: needed === null, "aria-current": each === view && "page" });
    }
  };
  addEventListener("error", ({ message }) => showFailure(message));
  addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
  addEventListener("hashchange", route);
  route();
}

async function start(): Promise<void> {
  const moduleStarted = unpack(assets().module).then(async (bytes) => startModule(await WebAssembly.compile(bytes)));
  await Promise.all([moduleStarted, startLanguage(moduleStarted)]);
  startFrame();
}

void start();
