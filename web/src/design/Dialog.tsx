import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../device/router";
import { t } from "../words";
import { Button } from "./Button";

interface Props {
  title: string;
  onClose: () => void;
  /** Buttons that stay in sight while the rest scrolls. */
  footer?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. On a phone it rises from the bottom. */
export function Dialog({ title, onClose, footer, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const gone = useRef(false);
  const heading = useId();
  const pressedOutside = useRef(false);
  useLayoutEffect(() => closeOnBack(() => dialog.current?.close()), []);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => {
      // Closing gives the focus back to what opened it, and must not close the next dialog too.
      gone.current = true;
      if (element?.open) element.close();
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onClose={() => gone.current || onClose()}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedOutside.current && event.target === dialog.current && onClose()}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button kind="quiet" icon="close" label={t("page.close")} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
      {footer && <div class="dialog-foot">{footer}</div>}
      <div class="announcer visually-hidden" aria-live="polite" />
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  /** What the button that goes ahead says. */
  action: string;
  /** A failure of its promise is shown as a toast. */
  onConfirm: () => unknown;
  onClose: () => void;
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, text, action, onConfirm, onClose }: Question) {
  const confirm = () => {
    onClose();
    return onConfirm();
  };
  const footer = (
    <>
      <Button onClick={onClose}>{t("page.cancel")}</Button>
      <Button kind="danger" onClick={confirm}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <p>{text}</p>
    </Dialog>
  );
}
