// Runs on the audio thread, and hands the page the microphone's samples in blocks of about 20 ms.

const BLOCK_SAMPLES = 1024;

registerProcessor(
  "blocks",
  class extends AudioWorkletProcessor {
    block = new Float32Array(BLOCK_SAMPLES);
    filled = 0;

    process([[samples = []]]) {
      for (const sample of samples) {
        this.block[this.filled++] = sample;
        if (this.filled === BLOCK_SAMPLES) {
          this.port.postMessage(this.block);
          this.filled = 0;
        }
      }
      return true;
    }
  },
);
