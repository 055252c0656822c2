// A search should lead to the chapter that teaches a term, and quote its prose.
// A listener on the window would come too late: Sphinx starts its search from the document's.
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;

  Scorer.score = ([page, title, , isApiName, score]) => {
    if (isApiName) return Math.min(score, Scorer.title - 1);
    const asked = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    const inTitle = title.toLowerCase().includes(asked);
    return score + (inTitle ? Scorer.title : 0) + (page.startsWith("notebooks/") ? 1 : 0);
  };

  const wholeText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const unwanted = ".bd-header-article, .onlyprint, details.hide, .cell_input, .math";
    page.querySelectorAll(unwanted).forEach((part) => part.remove());
    return wholeText(page.documentElement.outerHTML, anchor);
  };
});
