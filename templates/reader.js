// Starts what every rulebook page has.

/**
 * Marks, in the contents, the section that is being read.
 * @returns {void}
 */
function followReading() {
  const sections = all(".contents a").map((link) => ({link, target: targetOf(link)}));
  /** @type {HTMLElement | undefined} */
  let current;
  let waiting = false;

  const update = () => {
    waiting = false;
    let reached;
    for (const {link, target} of sections) {
      if ((target?.getBoundingClientRect().top ?? 0) > 120) break;
      if (target?.offsetParent && !link.closest("details:not([open])")) reached = link;
    }
    current?.removeAttribute("aria-current");
    current = reached;
    current?.setAttribute("aria-current", "location");
  };

  addEventListener("scroll", () => {
    if (!waiting) setTimeout(update, 150);
    waiting = true;
  }, {passive: true});
}

for (const bar of all(".bar")) startSearch(bar);
startPreviews();
followReading();
