// Short tones, made by the browser, and the button that turns them off.
import { button, icon, setAttributes } from "../dom";
import { wordsIn } from "../engine/words";
import { recall, remember } from "../storage";

/** The pitches, in hertz, that are played one after another. */
const TUNES = { move: [330], turn: [440, 587], offer: [660, 660], hurry: [880, 880, 880], end: [523, 392, 262] };
const NOTE_SECONDS = 0.11;
const SPEAKER = "M4 9v6h4l5 4V5L8 9z";

let isOn: boolean | undefined;
let audio: AudioContext | undefined;

const soundIsOn = (): boolean => (isOn ??= recall("sound") !== false);

export function sound(tune: keyof typeof TUNES): void {
  if (!soundIsOn()) return;
  const context = (audio ??= new AudioContext());
  // A browser keeps silent until the page has been touched. Tones must not pile up meanwhile.
  const asked = Date.now();
  void context.resume().then(() => {
    if (Date.now() - asked > 500) return;
    TUNES[tune].forEach((frequency, index) => {
      const start = context.currentTime + index * NOTE_SECONDS;
      const tone = new OscillatorNode(context, { frequency, type: "triangle" });
      const volume = new GainNode(context, { gain: 0.2 });
      volume.gain.setTargetAtTime(0, start, NOTE_SECONDS / 3);
      tone.connect(volume).connect(context.destination);
      tone.start(start);
      tone.stop(start + 2 * NOTE_SECONDS);
    });
  }, console.warn);
}

export function soundButton(): HTMLElement {
  const label = wordsIn("a switch", "Sound");
  const draw = (): void => {
    setAttributes(made, { "aria-pressed": String(soundIsOn()) });
    made.replaceChildren(icon(SPEAKER + (soundIsOn() ? "M16 9q2 3 0 6M19 6q4 6 0 12" : "M17 9l5 6M22 9l-5 6")));
  };
  const toggle = (): void => {
    isOn = !soundIsOn();
    remember("sound", isOn);
    draw();
    sound("move");
  };
  const made = button(null, toggle, { class: "quiet", "aria-label": label, title: label });
  draw();
  return made;
}
