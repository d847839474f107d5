// What test_accessibility.py runs in the page.
window.checks = {
  // One tab shows every page in turn, as loading axe-core afresh would take longer than running it.
  show(source) {
    const page = new DOMParser().parseFromString(source, "text/html");
    document.title = page.title;
    document.documentElement.lang = page.documentElement.lang;
    document.body.replaceWith(page.body);
    document.querySelectorAll("main details").forEach((fold) => (fold.open = true));
    document.querySelectorAll("main [hidden]").forEach((part) => (part.hidden = false));
    // What lies under the bar depends on the scrolling. The keyboard test checks that focus never does.
    document.querySelectorAll(".decision-bar").forEach((bar) => (bar.style.position = "static"));
    scrollTo(0, 0);
  },

  words: () => [...new Set(document.body.innerText.split(/\s+/))],

  outOfReach() {
    const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
    for (const box of document.querySelectorAll("body :not(input, select, textarea, svg, svg *)")) {
      const { overflowX, overflowY, clipPath } = getComputedStyle(box);
      if (overflowX === "visible" || clipPath !== "none") continue;
      const isTableScroller = overflowX === "auto" && box.matches("[tabindex='0']:has(> table)");
      const isTooWide = box.scrollWidth > box.clientWidth + 1 && !isTableScroller;
      const isCutOff = box.scrollHeight > box.clientHeight + 1 && overflowY !== "auto";
      if (isTooWide || isCutOff) faults.push(`this overflows: ${box.cloneNode().outerHTML}`);
    }
    return faults;
  },

  // Of rows and choices that differ only in their words, two are enough for axe-core.
  thinOut() {
    const shapeOf = (part) => part.tagName + part.getAttribute("class") + !part.textContent;
    for (const list of document.querySelectorAll("main :is(tbody, ol, select, fieldset > div)")) {
      const seen = {};
      for (const row of [...list.children]) {
        const shape = [row, ...row.querySelectorAll("*")].map(shapeOf).join();
        seen[shape] = (seen[shape] ?? 0) + 1;
        if (seen[shape] > 2) row.remove();
      }
    }
  },

  async violations(context = document) {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"], preload: false, selectors: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
  },
};
