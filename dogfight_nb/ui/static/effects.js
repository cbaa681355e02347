// Sounds and jolts. An element with `data-sound` plays that sound once, when it first appears.
// Every sound is synthesised here, and nothing plays unless the screen has `data-sound-on`.

/** @typedef {{wave?: OscillatorType, from: number, to?: number, at?: number, seconds: number, volume: number}} Voice */

/** @param {number} count @param {number} gap @param {Voice} voice @returns {Voice[]} */
const repeated = (count, gap, voice) => Array.from({ length: count }, (_, index) => ({ ...voice, at: index * gap }));

/** @param {number[]} pitches @param {number} gap @returns {Voice[]} */
const tune = (pitches, gap) =>
  pitches.map((from, index) => ({ wave: "triangle", from, at: index * gap, seconds: index === pitches.length - 1 ? 0.7 : 0.25, volume: 0.22 }));

// A voice with a `wave` is a tone that slides between two pitches. One without is filtered noise.
/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  guns: repeated(6, 0.075, { from: 2600, to: 500, seconds: 0.06, volume: 0.35 }),
  hit: [
    { from: 1800, to: 120, seconds: 0.35, volume: 0.6 },
    { wave: "sine", from: 130, to: 45, seconds: 0.3, volume: 0.5 },
  ],
  down: [
    { wave: "sawtooth", from: 520, to: 90, seconds: 1, volume: 0.08 },
    { from: 900, to: 60, at: 0.8, seconds: 0.7, volume: 0.55 },
  ],
  bomb: [
    { wave: "sine", from: 1500, to: 600, seconds: 0.35, volume: 0.08 },
    { from: 700, to: 40, at: 0.33, seconds: 0.9, volume: 0.8 },
  ],
  miss: [{ wave: "sine", from: 1900, to: 700, seconds: 0.22, volume: 0.07 }],
  dice: repeated(4, 0.09, { wave: "square", from: 900, to: 400, seconds: 0.025, volume: 0.07 }),
  card: [{ from: 7000, to: 2500, seconds: 0.08, volume: 0.18 }],
  move: [{ wave: "sawtooth", from: 70, to: 105, seconds: 0.45, volume: 0.06 }],
  win: tune([392, 523, 659, 784], 0.13),
  lose: tune([392, 349, 294], 0.2),
};
/** How many pixels each sound shakes the stage by. @type {Record<string, number>} */
const JOLTS = { hit: 4, down: 7, bomb: 7 };

/** One for the whole page, since browsers allow only a few. @type {AudioContext | undefined} */
let audio;

/** @param {AudioContext} context @param {Voice} voice */
function playVoice(context, { wave, from, to = from, at = 0, seconds, volume }) {
  const start = context.currentTime + at;
  const end = start + seconds;
  const gain = new GainNode(context);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  const shaper = wave ? new OscillatorNode(context, { type: wave }) : new BiquadFilterNode(context, { type: "lowpass" });
  shaper.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  shaper.connect(gain).connect(context.destination);
  const source = shaper instanceof OscillatorNode ? shaper : noise(context, seconds);
  if (source !== shaper) source.connect(shaper);
  source.start(start);
  source.stop(end);
}

/** @param {AudioContext} context @param {number} seconds */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
  return new AudioBufferSourceNode(context, { buffer });
}

/** @param {string} name */
function playSound(name) {
  audio ??= new AudioContext();
  for (const voice of SOUNDS[name] ?? []) playVoice(audio, voice);
}

/** @param {Element | null} stage @param {number} pixels */
function jolt(stage, pixels) {
  if (!pixels || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const steps = [0, 1, -0.8, 0.55, -0.3, 0].map((share) => ({ translate: `${share * pixels}px ${-share * pixels * 0.6}px` }));
  stage?.animate(steps, { duration: 200 + 30 * pixels, easing: "ease-out" });
}

/** Returns a function to call after each frame. @param {HTMLElement} root */
export function watchForEffects(root) {
  const seen = new WeakSet();
  const isOn = () => Boolean(root.firstElementChild?.hasAttribute("data-sound-on"));
  /** @type {Element | null} */
  let table = null;
  let wasOn = false;
  // A browser lets sound start only from a person's own click or key.
  for (const gesture of ["click", "keydown"]) root.addEventListener(gesture, () => isOn() && (audio ??= new AudioContext()).resume());

  return () => {
    const arrivals = [...root.querySelectorAll("[data-sound], .df-flip")].filter((element) => !seen.has(element));
    for (const element of arrivals) seen.add(element);
    const isSameTable = table?.isConnected;
    const isSwitchedOn = isOn() && !wasOn;
    table = root.querySelector(".df-table");
    wasOn = isOn();
    if (!isSameTable) return; // What is on a board when it opens is not news.
    const names = new Set(arrivals.map((element) => element.getAttribute("data-sound") ?? "card"));
    if (isSwitchedOn) names.add("dice");
    jolt(root.querySelector(".df-stage"), Math.max(0, ...[...names].map((name) => JOLTS[name] ?? 0)));
    if (isOn()) names.forEach(playSound);
  };
}
