// The browser's microphone and speaker.
import { decode } from "./dom.js";

let context;

// Browsers let sound start only from a click, so the first one makes the context.
function audio() {
  context ??= new AudioContext();
  context.resume();
  return context;
}

// The device is open only while the talk button is held or hands-free is on.
export class Microphone {
  #modes = { held: false, handsFree: false };
  #device = null;
  #capture = null;
  #changes = Promise.resolve();

  constructor(send) {
    this.send = send;
  }

  // Resolves with the modes once they are in force, and rejects if the microphone cannot be opened.
  set(modes) {
    Object.assign(this.#modes, modes);
    const change = this.#changes.then(() => this.#follow());
    this.#changes = change.catch(() => (this.#modes = { held: false, handsFree: false }));
    return change.then(() => this.#modes);
  }

  async #follow() {
    const wanted = this.#modes.held || this.#modes.handsFree;
    if (wanted && !this.#device) {
      const stream = navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: true, noiseSuppression: false } });
      this.#capture ??= await this.#newCapture();
      this.#device = audio().createMediaStreamSource(await stream);
      this.#device.connect(this.#capture);
    } else if (!wanted && this.#device) {
      this.#device.mediaStream.getTracks().forEach((track) => track.stop());
      this.#device.disconnect();
      this.#device = null;
      this.#sendBlock(new Int16Array(128)); // with the button up, so that the robot can tell the end from a stall
    }
  }

  async #newCapture() {
    await audio().audioWorklet.addModule("capture.js");
    const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
    capture.port.onmessage = ({ data: samples }) => this.#sendBlock(samples);
    return capture;
  }

  #sendBlock(samples) {
    const message = new Int16Array(4 + samples.length);
    new Uint32Array(message.buffer, 0, 2).set([context.sampleRate, this.#modes.held]); // as in requests.py
    message.set(samples, 4);
    this.send(message);
  }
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
