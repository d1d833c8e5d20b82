import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { canGoBack } from "../device/router";
import { t } from "../words";
import { Button, LinkButton } from "./Button";
import { SettingsDialog } from "./SettingsDialog";

const NAME = "Sobretaula";

interface Props {
  /** The heading. Without one, the header shows the name mark. */
  title?: string;
  /** What the browser's tab says, if not the heading. */
  tab?: string;
  /** Where the arrow leads if no screen of ours came before. With "/", it always leads there. */
  back?: string;
  /** Buttons for the header. */
  actions?: ComponentChildren;
  /** "column" scrolls, "wide" scrolls and is wider, "fill" is exactly the window's size. */
  layout?: "column" | "wide" | "fill";
  class?: string;
  children?: ComponentChildren;
}

/** The frame of every screen. */
export function Page(props: Props) {
  const { title, tab = title, back, actions, layout = "column", children } = props;
  const [settingsOpen, setSettingsOpen] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = tab ? `${tab} · ${NAME}` : NAME;
  }, [tab]);
  useEffect(() => {
    // The link that led here is gone, so a keyboard or a screen reader starts from the heading.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div class={`page ${layout} ${props.class ?? ""}`}>
      <header class="page-head">
        {title && <BackArrow to={back} />}
        <h1 ref={heading} tabIndex={-1}>
          {title || (
            <a class="mark" href="/">
              <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" width="36" height="36" />
              {NAME}
            </a>
          )}
        </h1>
        {actions}
        <Button
          kind="quiet"
          class="open-settings"
          icon="settings"
          label={t("page.settings.title")}
          onClick={() => setSettingsOpen(true)}
        />
      </header>
      <main>{children}</main>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </div>
  );
}

function BackArrow({ to }: { to?: string }) {
  function goBack(event: MouseEvent) {
    if (to === "/" || !canGoBack()) return;
    event.preventDefault();
    history.back();
  }
  return (
    <LinkButton kind="quiet" icon="back" href={to ?? "/"} label={t("page.back")} onClick={goBack} />
  );
}
