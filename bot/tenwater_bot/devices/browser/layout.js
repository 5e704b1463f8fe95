// Answers layout.py's questions about one frame of a page. It looks at boxes and links, and never at a game's state.
// Places are in the view's pixels, which differ from the page's where a phone has zoomed out.
([question, { minStage, ...given }]) => {
  const FRAMES = "iframe, frame", DRAWN = "canvas, embed, object, ruffle-player, ruffle-embed, ruffle-object";
  const LIVE = `${FRAMES}, ${DRAWN}`;
  const MAX_STAGES = 5, SAMPLES = [0.01, 0.25, 0.5, 0.75, 0.99];
  const MAX_COVER_PARTS = 12;  // elements in a box that stands in for the game until it is clicked
  const MAX_COVER_ASPECT = 2.4;  // a wider box is a banner, or a row of the page
  const MIN_CELLS = 9;  // of the smallest board: a picture has fewer parts
  const { scale, offsetLeft, offsetTop, pageLeft, pageTop, width: viewWidth, height: viewHeight } = visualViewport;
  const view = { x: offsetLeft, y: offsetTop, width: viewWidth, height: viewHeight };

  const rect = element => element.getBoundingClientRect();
  const size = element => rect(element).width * rect(element).height;
  const inView = ({ x, y, width, height }) => [x - offsetLeft, y - offsetTop, width, height].map(at => at * scale);
  const inPage = ([x, y]) => [x / scale + offsetLeft, y / scale + offsetTop];
  const isBig = element => Math.min(rect(element).width, rect(element).height) >= Math.min(minStage, 0.75 * viewWidth);
  const shows = element => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const ancestry = element => element ? [element, ...ancestry(element.parentElement ?? element.getRootNode().host)] : [];
  const isFixed = element => getComputedStyle(element).position === "fixed";
  const isImage = element => element.matches("img, video") || getComputedStyle(element).backgroundImage.includes("url(");
  const siteOf = host => host.split(".").slice(-2).join(".");

  function topAt(x, y, root = document) {
    const element = root.elementFromPoint(x, y);
    return (element?.shadowRoot && element.shadowRoot !== root && topAt(x, y, element.shadowRoot)) || element;
  }

  // The biggest first. Of those in one place, a frame or a canvas wins, then a box with words, and then the innermost.
  function stages() {
    const isPainted = it => {
      const { backgroundColor, backgroundImage, borderLeftWidth } = getComputedStyle(it);
      return isImage(it) || backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none" || borderLeftWidth !== "0px";
    };
    const isFilled = it => isPainted(it) || [...it.children].some(part => size(part) > 0.9 * size(it) && isFilled(part));
    const isCover = it => it.querySelectorAll("*").length <= MAX_COVER_PARTS && rect(it).width < MAX_COVER_ASPECT * rect(it).height
      && isFilled(it) && !ancestry(it).some(isFixed);
    const rank = it => it.matches(LIVE) ? 0 : it.innerText?.trim() ? 1 : 2;
    const holdsMiddle = (outer, inner) => {
      const { left, right, top, bottom } = rect(outer), { x, y, width, height } = rect(inner);
      return left <= x + width / 2 && x + width / 2 <= right && top <= y + height / 2 && y + height / 2 <= bottom;
    };
    const all = [...document.querySelectorAll("body *, frame")].filter(it => isBig(it) && shows(it));
    const kept = [];
    for (const it of all.filter(it => it.matches(LIVE) || isCover(it)).sort((a, b) => rank(a) - rank(b) || size(a) - size(b)))
      if (!kept.some(other => holdsMiddle(it, other))) kept.push(it);
    return kept.sort((a, b) => size(b) - size(a)).slice(0, MAX_STAGES);
  }

  // The boxes that lie on top of a stage. With no stage, those that stay put while the page scrolls.
  function covers(stage) {
    const { x, y, width, height } = stage ? rect(stage) : view;
    const tops = SAMPLES.flatMap(across => SAMPLES.map(down => ancestry(topAt(x + across * width, y + down * height))));
    const over = stage
      ? tops.filter(it => !it.includes(stage) && !it[0]?.matches("canvas")).flat().filter(it => !ancestry(stage).includes(it))
      : tops.flatMap(it => it.slice(0, it.findLastIndex(isFixed) + 1));
    return [...new Set(stage && !stage.matches(LIVE) ? [stage, ...over] : over)].filter(size);
  }

  const staysPut = (cover, stage) => ancestry(cover).some(it => isFixed(it) && !ancestry(stage).includes(it));

  // Whether the cells of a board are all on one image. A board of elements has many, and a canvas may be either.
  function isPicture(points) {
    const paints = it => it.matches(LIVE) || isImage(it);
    const painters = new Set(points.map(point => document.elementsFromPoint(...point).find(paints)));
    const [image] = painters, tops = new Set(points.map(point => topAt(...point)));
    return painters.size === 1 && tops.size < MIN_CELLS && Boolean(image) && !image.matches(LIVE)
      && image.querySelectorAll("*").length < MIN_CELLS;
  }

  const answers = {
    survey({ stop }) {
      const all = stages(), page = document.scrollingElement ?? document.documentElement, over = covers(all[stop]);
      return {
        stages: all.map(it => ({ box: inView(rect(it)), tag: it.localName })),
        covers: over.map(it => inView(rect(it))),
        bars: over.filter(it => staysPut(it, all[stop])).map(it => inView(rect(it))),
        scrolled: [pageLeft * scale, pageTop * scale],
        overflows: page.scrollHeight > viewHeight + 1,
      };
    },
    showStage: ({ stop }) => stages()[stop]?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" }),
    scrollTo: ({ x, y }) => scrollTo({ left: x / scale, top: y / scale, behavior: "instant" }),
    element: ({ points }) => topAt(...inPage(points[points.length >> 1])),
    hit({ points, host }) {
      const top = answers.element({ points }), link = ancestry(top).find(it => it.matches("a[href]"));
      const isLink = Boolean(link?.hostname) && link.href.split("#")[0] !== location.href.split("#")[0];
      const hit = { leadsAway: isLink && siteOf(link.hostname) !== siteOf(host), isAdvert: false, inner: null };
      const isOnImage = top && isImage(top) && !top.innerText?.trim() && rect(top).height > minStage / 2;
      if (!top?.matches(FRAMES)) return { ...hit, isOnImage, isPicture: isLink || isPicture(points.map(inPage)) };
      const { x, y, width } = rect(top), zoom = width / top.offsetWidth;
      const inner = points.map(inPage).map(at => [(at[0] - x) / zoom - top.clientLeft, (at[1] - y) / zoom - top.clientTop]);
      return { ...hit, isPicture: isLink, isAdvert: !isBig(top), inner };
    },
    stays: ({ element }) => element.isConnected && shows(element) && !element.matches(`html, body, ${DRAWN}`),
  };
  return answers[question](given);
}
