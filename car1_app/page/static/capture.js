// Runs on the audio thread, and hands the microphone's sound over in blocks of 16-bit samples.
const BLOCK_S = 0.04;

registerProcessor("capture", class extends AudioWorkletProcessor {
  block = new Int16Array(Math.round(BLOCK_S * sampleRate));
  filled = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.block[this.filled++] = 32767 * Math.min(Math.max(sample, -1), 1);
      if (this.filled === this.block.length) {
        this.port.postMessage(this.block);
        this.filled = 0;
      }
    }
    return true;
  }
});
