// What the World must not miss, and what they need only glimpse.

import { html, useEffect, useState } from "../lib.js";
import { retryMicrophone } from "../microphone.js";
import { screen } from "../store.js";
import { Button, Icon } from "../ui/basics.js";
import { hearing } from "./bar.js";
import { undo } from "./deeds.js";

const TOAST_MS = 4000;
const FAULT_MS = 9000;
const NOTICE_MS = 15000;

const BROWSER_TROUBLE = {
  asking: "Allow this page to use the microphone, and it will start listening.",
  refused: "This browser has blocked the microphone. Allow it from the address bar, or type lines below.",
  missing: "This browser found no microphone. Plug one in, or type lines below.",
};

function trouble(view) {
  const { listening, browserMicrophone } = screen.state;
  const { state, icon } = hearing();
  const text = {
    lost: "The companion has stopped or is out of reach. Nothing shown here is lost, and the page will reconnect by itself.",
    paused: view.session_ended
      ? "The session is over and nothing is being heard. Resume to start the next."
      : "Off the record. Nothing is being heard or kept.",
    deaf: !view.first_visit && listening.browser && BROWSER_TROUBLE[browserMicrophone],
    doubtful: listening.warning,
  }[state];
  return (
    text &&
    html`
      <p class="banner ${state}" role="alert">
        <${Icon} name=${icon} />
        ${text}
        ${
          state === "deaf" &&
          browserMicrophone === "refused" &&
          html`
            <${Button} kind="small" onClick=${retryMicrophone}>Try again<//>
          `
        }
      </p>
    `
  );
}

function Notice({ id, text }) {
  const [seen, setSeen] = useState(sessionStorage.notice === `${id} ${text}`);
  function see() {
    sessionStorage.notice = `${id} ${text}`;
    setSeen(true);
  }
  // The microphone's warning has its own banner, which goes when the fault does.
  if (!seen && text === screen.state.listening.warning) see();
  useEffect(() => {
    const timer = setTimeout(see, NOTICE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    !seen &&
    html`
      <p class="notice" role="status">
        <${Icon} name="bell" />
        <span class="grow">${text}</span>
        <${Button} kind="quiet small" icon="x" label="Close notice" onClick=${see} />
      </p>
    `
  );
}

/** They lie over the page and take no room in it, so that nothing moves when one appears. */
export function Banners({ view }) {
  const notice = view.notices.at(-1);
  return html`
    <aside class="banners ${hearing().state}" aria-label="Notices">
      ${trouble(view)}
      ${
        screen.state.fault &&
        html`
          <p class="banner" role="alert">
            <${Icon} name="triangle-alert" />
            ${screen.state.fault}
          </p>
        `
      }
      ${
        notice &&
        html`
          <${Notice} key=${notice.id} ...${notice} />
        `
      }
    </aside>
  `;
}

export function Toast() {
  const { toast, dialog, view } = screen.state;
  useEffect(() => {
    const timer = toast && setTimeout(() => screen.set({ toast: null }), toast.failed ? FAULT_MS : TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return html`
    <div class="toasts" aria-live="polite">
      ${
        toast &&
        !(dialog && toast.failed) &&
        html`
          <p class="toast ${toast.failed ? "failed" : ""}" role=${toast.failed && "alert"}>
            <span>${toast.text}</span>
            ${
              toast.entry &&
              toast.entry === view?.undo?.id &&
              html`
                <${Button} kind="small" onClick=${undo}>Take back<//>
              `
            }
          </p>
        `
      }
    </div>
  `;
}
