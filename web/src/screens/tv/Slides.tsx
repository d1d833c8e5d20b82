/**
 * Lists shown in turn, a screenful at a time.
 *
 * The browser flows a list into columns of the screen's height, so a name may take as many lines as
 * it needs. The columns that do not fit are the next pages.
 */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../words";
import { useAfter } from "./timers";

const PAGE_MS = 10_000;
const DRAWING_REMS = { largest: 1.8, smallest: 0.4 };

export interface Slide {
  title: string;
  /** What the figures at the end of each line are. */
  legend?: string;
  /** Whether its lines need two columns. */
  crowded: boolean;
  lines: ComponentChildren;
}

interface Props {
  heading: string;
  clock?: ComponentChildren;
  slides: Slide[];
}

function pagesOf(list: HTMLElement | null): number {
  if (!list?.clientWidth) return 1;
  const gap = Number.parseFloat(getComputedStyle(list).columnGap);
  return Math.ceil(list.scrollWidth / (list.clientWidth + gap));
}

export function Slides({ heading, clock, slides }: Props) {
  const [at, setAt] = useState({ slide: 0, page: 0 });
  const [pages, setPages] = useState(1);
  const list = useRef<HTMLOListElement>(null);
  const slide = slides[at.slide % slides.length];
  const page = Math.min(at.page, pages - 1);

  useLayoutEffect(() => setPages(pagesOf(list.current)));
  useAfter(PAGE_MS, at, () => {
    const isLast = at.page + 1 >= pagesOf(list.current);
    setAt(isLast ? { slide: at.slide + 1, page: 0 } : { ...at, page: at.page + 1 });
  });

  return (
    <div class="tv-slides">
      <header>
        <div>
          <h1>{heading}</h1>
          <h2>
            {slide?.title} {pages > 1 && <small>{t("tv.page", { page: page + 1, pages })}</small>}
          </h2>
        </div>
        {clock}
        {slide?.legend && <p class="legend">{slide.legend}</p>}
      </header>
      <div class="tv-window">
        <ol
          ref={list}
          class={slide?.crowded ? "bare-list crowded" : "bare-list"}
          style={{ "--page": page }}
        >
          {slide?.lines}
        </ol>
      </div>
    </div>
  );
}

/** More lines of standings than this take two columns. */
export const ONE_COLUMN = 7;

/** A drawing that takes a whole slide, in the largest letters with which it fits. */
export function Drawing({ children }: { children: ComponentChildren }) {
  const frame = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const drawing = frame.current?.firstElementChild;
    if (!frame.current || !(drawing instanceof HTMLElement)) return;
    for (let rems = DRAWING_REMS.largest; rems >= DRAWING_REMS.smallest; rems -= 0.1) {
      drawing.style.fontSize = `${rems}rem`;
      if (drawing.offsetHeight <= frame.current.clientHeight) break;
    }
  });
  return (
    <li ref={frame} class="tv-drawing">
      {children}
    </li>
  );
}

export function Standing(props: { place: number; name: string; figure: string; aside?: string }) {
  return (
    <li class={props.place === 1 ? "tv-line first" : "tv-line"}>
      <span class="number">{props.place}</span>
      <span class="names">{props.name}</span>
      {props.aside && <span class="aside">{props.aside}</span>}
      <span class="figure">{props.figure}</span>
    </li>
  );
}
