// The builder's small controls. Each has a key, by which it gets the focus back once it is drawn again.
import { type Attributes, element, iconButton } from "../dom";

export function choice(
  key: string,
  label: string,
  options: [string, string][],
  chosen: string,
  onChange: (value: string) => void,
): HTMLElement {
  const select = element(
    "select",
    { "data-key": key, "aria-label": label },
    ...options.map(([value, text]) => element("option", { value, selected: value === chosen }, text)),
  );
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/** `mend` takes out what would end the field early in an army's text. */
export function textField(
  label: string,
  attributes: Attributes,
  onInput: (value: string) => void,
  mend = (typed: string): string => typed,
): HTMLElement {
  const input = element("input", { autocomplete: "off", ...attributes });
  input.addEventListener("input", () => {
    const mended = mend(input.value);
    if (mended !== input.value) {
      const caret = mend(input.value.slice(0, input.selectionStart ?? undefined)).length;
      input.value = mended;
      input.setSelectionRange(caret, caret);
    }
    onInput(mended);
  });
  return element("label", { class: "field" }, label, input);
}

export function keyedIconButton(key: string, path: string, label: string, onPress: () => void): HTMLButtonElement {
  const made = iconButton(path, label, onPress);
  made.dataset.key = key;
  return made;
}

export const removeButton = (key: string, label: string, onPress: () => void): HTMLButtonElement =>
  keyedIconButton(key, "M6 6l12 12M18 6L6 18", label, onPress);
