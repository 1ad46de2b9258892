// Turns the live board's slides. A slide with a new `data-news` comes to the front at once.
"use strict";

(() => {
  const SLIDE_SECONDS = 15;
  const board = document.querySelector("[data-follow]");
  const hold = document.getElementById("hold");
  const slides = () => [...board.querySelectorAll(".slide")];
  let shown, news, timer;
  let newest = board.querySelector(".ticker li")?.id;

  function show(slide) {
    shown = slide.id;
    for (const other of slides()) other.classList.toggle("away", other !== slide);
    fit();
  }

  // Long names wrap. Where the screen is then too low for them, all letters shrink.
  function fit() {
    for (let percent = 100; percent > 30; percent -= 3) {
      board.style.fontSize = `${percent}%`;
      if (board.scrollHeight <= board.clientHeight) break;
    }
  }

  function turnTo(slide) {
    show(slide);
    clearTimeout(timer);
    timer = setTimeout(() => turn(hold.checked ? 0 : 1), SLIDE_SECONDS * 1000);
  }

  function turn(steps) {
    const all = slides();
    turnTo(all[(all.findIndex((slide) => slide.id === shown) + steps + all.length) % all.length]);
  }

  function follow() {
    const urgent = board.querySelector("[data-news]");
    const current = document.getElementById(shown);
    if (urgent && urgent.dataset.news !== news) {
      urgent.classList.add("fresh");
      turnTo(urgent);
    } else if (current) show(current);
    else turnTo(slides()[0]);
    news = urgent?.dataset.news;
    const result = board.querySelector(".ticker li");
    if (result && result.id !== newest) result.classList.add("fresh");
    newest = result?.id;
  }

  board.addEventListener("followed", follow);
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  document.getElementById("turn").addEventListener("click", () => turn(1));
  document.getElementById("fill").addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight" || key === "ArrowLeft") turn(key === "ArrowRight" ? 1 : -1);
  });
  follow();
})();
