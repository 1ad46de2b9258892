// Keeps the element that has `data-follow` up to date, by asking that address once a second.
// The server answers 304 while nothing has changed. An event named `followed` tells of each change.
"use strict";

(() => {
  const region = document.querySelector("[data-follow]");
  const warning = document.querySelector(".offline");
  if (!region) return;
  let version = region.dataset.version;
  let failures = 0;
  let touchedAt = -Infinity;
  region.addEventListener("pointerdown", () => { touchedAt = performance.now(); });

  const identity = (control) => control.id || `${control.form?.action} ${control.href} ${control.textContent}`;

  // The keyboard's focus stays where it was, and what was unfolded stays open.
  function show(html) {
    const focused = region.contains(document.activeElement) && identity(document.activeElement);
    const unfolded = [...region.querySelectorAll("details[open]")].map((details) => details.id);
    region.innerHTML = html;
    for (const details of region.querySelectorAll("details")) details.open = unfolded.includes(details.id);
    const controls = [...region.querySelectorAll("a, button, summary")];
    controls.find((control) => identity(control) === focused)?.focus({ preventScroll: true });
    region.dispatchEvent(new Event("followed"));
  }

  async function ask() {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), 5000);
    try {
      const answer = await fetch(region.dataset.follow, {
        headers: { "If-None-Match": `"${version}"` }, cache: "no-store", signal: patience.signal,
      });
      if (answer.status === 401 || answer.status === 403) return location.reload();
      if (answer.status === 200) {
        const html = await answer.text();
        // A button must not be exchanged under a finger.
        if (performance.now() - touchedAt > 700) {
          show(html);
          version = answer.headers.get("ETag").replaceAll('"', "");
        }
      }
      failures = answer.status < 400 ? 0 : failures + 1;
    } catch {
      failures += 1;
    } finally {
      clearTimeout(timer);
    }
    const words = failures > 2 ? warning.dataset.words : "";
    if (warning.textContent !== words) warning.textContent = words;
    setTimeout(ask, 1000);
  }

  setTimeout(ask, 1000);
})();
