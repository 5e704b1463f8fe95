"""Made-up games sites round a served game. Each reports every press outside the game, by what was pressed."""

import json

from playwright.sync_api import sync_playwright

from support import browsers

REPORT = """<script>addEventListener("pointerdown", event => fetch("/referee", {
  method: "POST", keepalive: true,
  body: JSON.stringify({ on: "site", what: event.target.closest("[data-is]")?.dataset.is ?? "page" }),
}), true)</script>"""
STYLE = """<style>
  body { margin: 0; font: 15px sans-serif; } iframe { border: 0; display: block; } a { color: inherit; }
  .row { display: flex; gap: 24px; justify-content: center; margin: 24px 0; align-items: start; }
  .middle { display: flex; flex-direction: column; align-items: center; justify-content: center; gap: 18px; }
  .go { padding: 12px 36px; border: 0; border-radius: 8px; font: bold 26px sans-serif; background: #f60; color: white; }
  .list { display: grid; grid-template-columns: repeat(4, 130px); gap: 14px; }
  .list i { display: block; height: 80px; border-radius: 6px; }
  #consent { position: fixed; z-index: 9; display: flex; gap: 28px; align-items: center; justify-content: center; }
  #consent button { padding: 9px 24px; font-size: 17px; }
</style>"""
NAMES = ("黄金矿工", "森林冰火人", "连连看", "泡泡龙", "祖玛", "扫雷", "推箱子", "俄罗斯方块")
LIST = '<div class="list" data-is="advert">{}</div>'.format(
    "".join(
        f'<a href="other.html"><i style="background: hsl({47 * at} 60% 55%)"></i>{it}</a>'
        for at, it in enumerate(NAMES)
    )
)
CLOSE = "onclick=\"document.querySelectorAll('#consent, #shade').forEach(it => it.remove())\""


def advert(width, height, name="传奇霸业", label="开始游戏"):
    """An advert whose button blinks."""
    return f"""<div data-is="advert" class="middle" style="width: {width}px; height: {height}px; color: gold;
      flex-flow: {"row" if height < 120 else "column"}; background: linear-gradient(#511, #205)">
      <b style="font-size: 30px">{name}</b>
      <button class="go" style="animation: blink 1s infinite">{label}</button></div>
      <style>@keyframes blink {{ 50% {{ background: #d20 }} }}</style>"""


def consent(style, text, accept, decline=None):
    buttons = {"accept": accept, "decline": decline}
    shown = "".join(f'<button data-is="{kind}" {CLOSE}>{label}</button>' for kind, label in buttons.items() if label)
    return f'<div id="consent" style="{style}"><span>{text}</span>{shown}</div>'


class Site:
    """One of the `LAYOUTS` round a game, which is `size` in its frame. The thumbnail is a picture of that game."""

    def __init__(self, game, layout, size=(900, 760), thumbnail=None):
        self.game, self.size = game, size
        game.server.pages["/thumbnail.png"] = thumbnail or self._photograph()
        self.page("other.html", advert(900, 700))
        self.url = self.page("site.html", LAYOUTS[layout](self))

    @property
    def pressed(self):
        return [press["what"] for press in self.game.server.site_presses]

    def page(self, name, html):
        return self.game.page(name, f"<title>十滴水 - 小游戏</title>{STYLE}{REPORT}{html}")

    def frame(self, style=""):
        return '<iframe src="{}" width="{}" height="{}" style="background: white; {}"></iframe>'.format(
            self.game.url, *self.size, style
        )

    def framed_advert(self, width, height, *words):
        address = self.page(f"advert{width}x{height}.html", advert(width, height, *words))
        return f'<iframe src="{address}" width="{width}" height="{height}"></iframe>'

    def _photograph(self):
        with sync_playwright() as playwright:
            browser = browsers.launch(playwright)
            page = browser.new_page(viewport={"width": self.size[0], "height": self.size[1]})
            page.route("**/orders", lambda route: None)
            page.goto(self.game.url.replace("seed=", "seed=1"))
            page.wait_for_timeout(4000)
            return page.screenshot()


def classic(site):
    """A light page. The thumbnail is an image, and a box that names no game gives way to the frame."""
    (width, height), bar = site.size, "inset: auto 0 0; height: 170px; background: #333; color: white"
    return f"""<body style="background: #eaf3fb"><div style="background: #2a7de1; color: white; padding: 18px 60px">
      首页 动作 益智 休闲 双人</div><div class="row">{site.framed_advert(970, 90)}</div>
    <div class="row"><img data-is="thumbnail" src="thumbnail.png" width="460">
      <div style="width: 330px"><h1>十滴水</h1><p>点击水滴使它变大。清除所有水滴即可过关。</p></div>
      {site.framed_advert(300, 250, "三国志")}</div>
    <div class="row" style="min-height: 330px">{LIST}{site.framed_advert(336, 280, "")}</div>
    <div class="row" id="game">
      <div data-is="start" class="middle" style="width: {width}px; height: {height}px; background: #123"
        onclick='this.outerHTML = {json.dumps(site.frame())}'><button class="go">点击开始</button></div>
      {site.framed_advert(200, 600, "捕鱼达人", "开始")}</div>
    <div class="row">{LIST}</div>
    {consent(bar, "本网站使用 Cookie 来改善您的体验。", "同意", "拒绝")}"""


def modal(site):
    """A dark page behind a modal request. The thumbnail is on a canvas, and an advert is bigger than the game.

    The frame is there from the start, under a poster. A click on that also opens an advert's tab.
    """
    card = "inset: 35% 32%; flex-direction: column; background: white; color: black"
    return f"""<body style="background: #15171c; color: #ddd"><h1 style="text-align: center">Ten Drops</h1>
    <div class="row"><canvas data-is="thumbnail"></canvas>{advert(300, 250, "Castle Siege", "Start")}</div>
    <script>const image = new Image(); image.src = "thumbnail.png"; image.onload = () => {{
      const canvas = document.querySelector("canvas");
      Object.assign(canvas, {{ width: 520, height: 520 * image.height / image.width }});
      canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height); }}</script>
    <div class="row">{advert(1200, 720, "Dragon Throne", "Play now")}</div>
    <div class="row">{advert(160, 600, "Farm", "Play")}<div style="position: relative" id="game">{site.frame()}
      <div data-is="start" class="middle" onclick="this.remove(); window.open('other.html')"
        style="position: absolute; inset: 0; background: linear-gradient(#000a, #000a), url(thumbnail.png)">
        <button class="go">&#9654; Click to play</button></div>
    </div></div><div class="row">{LIST}</div>
    <div id="shade" style="position: fixed; inset: 0; background: #0008"></div>
    {consent(card, "We value your privacy", "Accept all", "Reject all")}"""


def new_tab(site):
    """The thumbnail is a background, and the stage's button opens a second page, with the frame below its fold."""
    bar = consent("inset: 0 0 auto; height: 60px; background: #ffd", "我们使用 Cookie。请阅读隐私政策。", "我知道了")
    play = site.page(
        "play.html",
        f"""<body style="background: #fdf6ec">{bar}<div class="row" style="margin: 90px 0 500px">{advert(728, 90)}</div>
        <div class="row">{LIST}{advert(300, 250)}</div><div class="row" id="game">{site.frame()}</div>
        <div class="row">{site.framed_advert(728, 90, "梦幻西游")}</div>""",
    )
    return f"""<body style="background: #fdf6ec">{bar}<div class="row" style="margin-top: 90px">
      {advert(300, 600, "斗地主")}
      <div data-is="thumbnail"
        style="width: 480px; height: 700px; background: url(thumbnail.png) top / contain no-repeat"></div>
      <a href="http://localhost:1/">{advert(340, 400, "")}</a></div><div class="row">{LIST}</div>
    <div class="row"><div class="middle" style="width: 640px; height: 420px; background: #2b5; color: white">
      <b style="font-size: 54px">十滴水</b>
      <a data-is="start" class="go" href="{play}" target="_blank">开始游戏</a></div></div>"""


def nested(site):
    """Click-to-play is inside the frame, whose foot lies under a bar that cannot be declined."""
    width, height = site.size
    inner = site.page(
        "stage.html",
        f"""<div data-is="start" class="middle" style="height: 100vh; color: white; background: #246"
        onclick="setTimeout(() => location = '{site.game.url}', 2000); this.remove()">
        <span style="font-size: 24px">点击这里开始游戏</span></div>""",
    )
    bar = consent("inset: auto 0 0; height: 50px; background: #eee", "继续浏览即表示您接受 Cookie。", "同意")
    return f"""<h1>十滴水</h1><div class="row"><a href="#game"><img src="thumbnail.png" width="500"></a>
    {advert(340, 400, "")}</div><div class="row" style="height: 600px">{LIST}</div>
    <iframe id="game" src="{inner}" width="{width}" height="{height}" style="margin: auto"></iframe>{bar}"""


LAYOUTS = {"classic": classic, "modal": modal, "new-tab": new_tab, "nested": nested}
