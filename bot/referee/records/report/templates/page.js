const [back, next, strip] = ["#back", "#next", "#links"].map((name) => document.querySelector(name));
const sections = [...document.querySelectorAll("main > section")];
const links = [...strip.children];
let current = 0;

function show(place) {
  current = Math.max(0, Math.min(sections.length - 1, place));
  sections.forEach((section, each) => (section.hidden = each !== current));
  links.forEach((link, each) => link.setAttribute("aria-current", each === current));
  back.disabled = current === 0;
  next.disabled = current === sections.length - 1;
  strip.scrollLeft = links[current].offsetLeft - (strip.clientWidth - links[current].offsetWidth) / 2;
  // Back to the top of the section, but no further, so that the map stays where it was.
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

function go(place) {
  show(place);
  history.replaceState(null, "", "#" + sections[current].id);
}

function follow() {
  show(sections.findIndex((section) => "#" + section.id === location.hash));
}

back.hidden = next.hidden = false;
back.onclick = () => go(current - 1);
next.onclick = () => go(current + 1);
links.forEach((link, place) => {
  link.onclick = (click) => {
    click.preventDefault();
    go(place);
  };
});
addEventListener("keydown", (key) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
  if (step && !(key.altKey || key.ctrlKey || key.metaKey || key.shiftKey)) {
    key.preventDefault();
    go(current + step);
  }
});
addEventListener("hashchange", follow);
follow();
