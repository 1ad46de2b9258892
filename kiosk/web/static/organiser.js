// Comforts for the organiser's forms. All but setting the clock works without them.
"use strict";

const CLOCK_TOLERANCE_SECONDS = 120;
const SECOND_TAP_SECONDS = 0.6;
const FINGER_PIXELS = 30;

// A file that is too large is refused here, before it has crawled through the Wi-Fi.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const tooLarge = target.files[0]?.size > Number(target.dataset.most);
  target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
  if (tooLarge) target.reportValidity();
});

// What is saved must be what the preview shows, so each change of a column previews again.
// Typed text changes only when its field is left, and that would swallow the tap on the button.
for (const form of document.querySelectorAll("[data-sends-on-change]")) {
  form.addEventListener("change", ({ target }) => target.type === "text" || form.submit());
}

// A second tap on a slow network must not send the form twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), 8000);
  if (form.elements.phone_time) form.elements.phone_time.value = Date.now() / 1000;
  if (form.method === "post") sessionStorage.setItem("place", `${location.pathname} ${scrollY}`);
});

// On a quick network, the second tap lands on the next page, where it would hit whatever is there now.
const firstTap = JSON.parse(sessionStorage.getItem("tap"));
const shownAt = performance.now();
document.addEventListener("click", (event) => {
  if (!event.detail) return; // It came from the keyboard.
  const near = firstTap && Math.hypot(event.x - firstTap.x, event.y - firstTap.y) < FINGER_PIXELS;
  if (near && performance.now() - shownAt < SECOND_TAP_SECONDS * 1000) event.preventDefault();
  sessionStorage.setItem("tap", JSON.stringify({ x: event.x, y: event.y }));
});

// After a change, the same page opens where it was left.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
  const [path, place] = (sessionStorage.getItem("place") ?? "").split(" ");
  sessionStorage.removeItem("place");
  if (path === location.pathname) scrollTo(0, Number(place));
  document.querySelector(".notices")?.focus({ preventScroll: true });
});

for (const hint of document.querySelectorAll("[data-kiosk-time]")) {
  hint.hidden = Math.abs(Date.now() / 1000 - Number(hint.dataset.kioskTime)) < CLOCK_TOLERANCE_SECONDS;
}
