"""Draws the home-screen icons from web/public/icon.svg: ``python -m scripts.icons``."""

from tests.browser.visiting import WEB, chromium

# A launcher may crop the icon to a circle, so the cup gets a margin of its own ground.
PAGE = '<body style="margin:0;padding:12vw;background:#b0431f;line-height:0">{}</body>'


def main():
    public = WEB / "public"
    with chromium() as browser:
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((public / "icon.svg").read_text(encoding="utf-8")))
            page.screenshot(path=public / f"icon-{size}.png")


if __name__ == "__main__":
    main()
