// Every sound, made on the spot. All keep to one five-note scale, so any two sound well together.

const SCALE = [0, 2, 4, 7, 9];
const LOWEST_HZ = 130.81; // C3, which is step 0; five steps make an octave
const pitchOf = (step) => LOWEST_HZ * 2 ** (Math.floor(step / 5) + SCALE[step % 5] / 12);

// The strength of each overtone, seconds to swell and to fade, loudness, and a slide in pitch.
const VOICES = {
  bell: { tones: [1, 0.25, 0, 0.08], swell: 0.006, fade: 0.5, level: 0.09 },
  harp: { tones: [1, 0.45, 0.2, 0.08], swell: 0.006, fade: 0.34, level: 0.1 },
  wood: { tones: [1, 0, 0.18], swell: 0.004, fade: 0.1, level: 0.12 },
  horn: { tones: [1, 0.6, 0.4, 0.2, 0.08], swell: 0.03, fade: 0.26, level: 0.085 },
  flute: { tones: [1, 0.12], swell: 0.05, fade: 0.36, level: 0.075 },
  drop: { tones: [1], swell: 0.008, fade: 0.14, level: 0.1, slide: 1.5 },
  sigh: { tones: [1, 0.3, 0.1], swell: 0.14, fade: 0.6, level: 0.075, slide: 0.67 },
  growl: {
    tones: [0.7, 1, 0.8, 0.6, 0.5, 0.3, 0.2],
    swell: 0.07,
    fade: 0.55,
    level: 0.1,
    slide: 0.75,
  },
};

// A voice, the seconds from beat to beat, and each beat's steps: a dot rests, and a plus joins a chord.
export const TUNES = {
  tap: "wood 0 10",
  nope: "wood 0.09 6 5",
  count: "wood 0 5",
  deal: "wood 0.11 5 6 7 8 9 10 11 12",
  turn: "flute 0.14 11 13",
  discard: "harp 0.07 7 5",
  pair: "bell 0.14 12 12",
  sum: "bell 0.06 10 12 13+15",
  king: "horn 0.09 5 8 10",
  jester: "drop 0.07 10 7 11 8 12",
  knight: "wood 0.07 5 5 8 . 5 5 8",
  ride: "wood 0.075 5 5 8 . 7 7 10 . 8 8 12",
  dragon: "growl 0.12 . 3+0 4",
  potion: "drop 0.09 5 7 6 8",
  yawn: "sigh 0.24 . 11 8",
  wand: "bell 0.045 10 11 12 13 14 15 . . . 12+17",
  quarrel: "horn 0.08 11 4 . 12 3 . 11 4",
  win: "bell 0.13 10 12 13 15+10 . 13 15+12+8",
  over: "harp 0.2 12 11 8 10+5",
  // The bots' voices.
  easy: "drop 0.09 14 14",
  baseline: "horn 0.15 2 3",
  hard: "flute 0.22 8 7",
  // The queens' wakings.
  rose: "harp 0.09 8 10 12 13",
  cake: "bell 0.1 8 8 9 8 10",
  rainbow: "harp 0.06 7 9 11 13 14 13 11",
  starfish: "drop 0.1 8 10 12 14",
  moon: "flute 0.15 12 10 14",
  sunflower: "flute 0.11 7 8 10 12",
  ladybug: "wood 0.06 12 13 12 13 12 13 15",
  peacock: "harp 0.035 5 7 8 10 12 13 15",
  cat: "sigh 0.12 13 14",
  dog: "horn 0.15 6 6 8",
  pancake: "drop 0.14 7 9 11",
  heart: "bell 0.11 7 9 . 10 12",
  icecream: "bell 0.13 15 14 12 14",
  butterfly: "flute 0.08 13 11 14 12 15",
  strawberry: "wood 0.1 10 13 11 14 12",
  book: "harp 0.12 10 9 11 12",
};

function note(audio, { tones, swell, fade, level, slide = 1 }, step, start) {
  const periodicWave = new PeriodicWave(audio, { imag: [0, ...tones] });
  const source = new OscillatorNode(audio, { periodicWave });
  const volume = new GainNode(audio, { gain: 0 });
  const end = start + swell + fade;
  source.frequency.setValueAtTime(pitchOf(step), start);
  source.frequency.exponentialRampToValueAtTime(pitchOf(step) * slide, end);
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(level, start + swell);
  volume.gain.exponentialRampToValueAtTime(level / 60, end);
  volume.gain.linearRampToValueAtTime(0, end + 0.02);
  source.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(end + 0.02);
}

/** `higher` raises it by that many steps, as a count climbs. */
export function play(audio, name, higher = 0) {
  const [voice, beat, ...beats] = TUNES[name].split(" ");
  beats.forEach((steps, index) => {
    for (const step of steps === "." ? [] : steps.split("+"))
      note(audio, VOICES[voice], Number(step) + higher, audio.currentTime + index * beat);
  });
}
