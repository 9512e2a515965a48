// A recap. This is the only place where the page takes HTML, and it comes from a renderer that passes none through.

import { html } from "../lib.js";

export function Prose({ rendered, onLine }) {
  function onClick(event) {
    const line = event.target
      .closest("a")
      ?.getAttribute("href")
      .match(/^#line-(\d+)$/);
    if (!line) return;
    event.preventDefault();
    onLine?.(Number(line[1]));
  }
  return html`
    <article
      class="prose"
      aria-label="Recap"
      onClick=${onClick}
      dangerouslySetInnerHTML=${{ __html: rendered }}
    ></article>
  `;
}
