// The browser's microphone and speaker.
import { decode } from "./dom.js";

const NO_SOUND_MS = 1000;
let context;

// Browsers let sound start only from a click, so the first one makes the context.
function audio() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

// Its state is closed, opening or open; open only while sound is really coming in.
export class Microphone {
  state = "closed";
  #capture = null;
  #attempt = null; // holds the stream and its node, once it has them
  #silence = 0;

  // `onEnd`: the device went away, or its permission was taken back.
  constructor({ onBlock, onChange, onEnd }) {
    Object.assign(this, { onBlock, onChange, onEnd });
  }

  // Rejects if it cannot be opened. The device is asked for last, so that no failure leaves it on.
  async open() {
    if (this.#attempt) return;
    const attempt = (this.#attempt = {});
    this.#setState("opening");
    const capture = await (this.#capture ??= this.#newCapture());
    if (attempt !== this.#attempt) return;
    attempt.stream = await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: false } });
    if (attempt !== this.#attempt) return release(attempt);
    attempt.stream.getTracks().forEach((track) => (track.onended = this.onEnd));
    attempt.source = audio().createMediaStreamSource(attempt.stream);
    attempt.source.connect(capture);
  }

  close() {
    if (this.#attempt) release(this.#attempt);
    this.#attempt = null;
    clearTimeout(this.#silence);
    this.#setState("closed");
  }

  // A moment of silence, which carries the sender's state.
  mark() {
    if (this.state === "open") this.onBlock(new Int16Array(128), context.sampleRate);
  }

  async #newCapture() {
    try {
      await audio().audioWorklet.addModule("capture.js");
    } catch (error) {
      queueMicrotask(() => (this.#capture = null)); // so that the next press tries again
      throw error;
    }
    const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
    capture.port.onmessage = ({ data: samples }) => this.#take(samples);
    return capture;
  }

  #take(samples) {
    const track = this.#attempt?.source && this.#attempt.stream.getTracks()[0];
    if (!track || track.muted) return;
    if (track.readyState === "ended") return this.onEnd();
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => (track.readyState === "ended" ? this.onEnd() : this.#setState("opening")), NO_SOUND_MS);
    this.#setState("open");
    this.onBlock(samples, context.sampleRate);
  }

  #setState(state) {
    if (state === this.state) return;
    this.state = state;
    this.onChange();
  }
}

function release({ stream, source }) {
  stream?.getTracks().forEach((track) => track.stop());
  source?.disconnect();
}

export class Speaker {
  #playing = new Set();

  // Call from a click.
  wake() {
    audio();
  }

  // A sentence replaces whatever was to be played from its start on; one with no samples is silence.
  play({ samples, sample_rate_hz, in_s }) {
    const start = audio().currentTime + in_s;
    this.#playing.forEach((source) => source.stop(start));
    const sound = Float32Array.from(new Int16Array(decode(samples)), (sample) => sample / 32768);
    if (!sound.length) return;
    const buffer = new AudioBuffer({ length: sound.length, sampleRate: sample_rate_hz });
    buffer.copyToChannel(sound, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => this.#playing.delete(source);
    source.connect(context.destination);
    source.start(start);
    this.#playing.add(source);
  }

  hush() {
    this.#playing.forEach((source) => source.stop());
  }
}
