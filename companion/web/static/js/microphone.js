// "This browser" as the table's microphone. It holds the device only while the table is listening to it.

import { socketUrl } from "./socket.js";
import { screen } from "./store.js";

const RETRY_MS = 2000;
const MAX_UNSENT_BYTES = 4_000_000;
const ANOTHER_TAB = 4409;

let capture = null;

const report = (browserMicrophone) => screen.set({ browserMicrophone });

function start() {
  const releases = [];
  const mine = (capture = { stop: () => releases.splice(0).forEach((release) => release()) });
  const socket = new WebSocket(socketUrl("api/microphone"));
  releases.push(() => socket.close());

  function fail(why) {
    if (capture !== mine) return;
    mine.stop();
    report(why);
    if (why !== "refused") setTimeout(() => capture === mine && retryMicrophone(), RETRY_MS);
  }

  async function record() {
    // Processing meant for calls takes the far side of the table for noise.
    const audio = { channelCount: 1, echoCancellation: false, noiseSuppression: false };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const context = new AudioContext();
    releases.push(
      () => stream.getTracks().forEach((track) => track.stop()),
      () => context.close(),
    );
    await context.audioWorklet.addModule("static/js/microphone-worklet.js");
    if (socket.readyState !== WebSocket.OPEN) return mine.stop();
    stream.getTracks()[0].onended = () => fail("missing");
    const blocks = new AudioWorkletNode(context, "blocks", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    blocks.port.onmessage = ({ data }) => socket.bufferedAmount < MAX_UNSENT_BYTES && socket.send(data);
    socket.send(String(context.sampleRate));
    context.createMediaStreamSource(stream).connect(blocks);
    report("on");
  }

  // The server gives the word to one tab only, so that no line is heard twice.
  socket.onmessage = () => {
    if (screen.state.browserMicrophone === "off") report("asking");
    record().catch((error) => fail(error.name === "NotAllowedError" ? "refused" : "missing"));
  };
  socket.onclose = ({ code }) =>
    screen.state.browserMicrophone !== "refused" && fail(code === ANOTHER_TAB ? "elsewhere" : "off");
}

export function retryMicrophone() {
  capture?.stop();
  start();
}

export function followMicrophone() {
  screen.watch(() => {
    const { view, listening, connected } = screen.state;
    // A browser gives the microphone only to a page on its own machine, so a tablet has none to offer.
    const wanted =
      connected && view && listening.browser && !listening.paused && !view.first_visit && navigator.mediaDevices;
    if (wanted && !capture) start();
    if (!wanted && capture) {
      capture.stop();
      capture = null;
      report("off");
    }
  });
}
