/** What a screen shows when it has nothing else: waiting, empty or failed. */
import type { ComponentChildren } from "preact";
import { ApiError, reasonOf } from "../api/client";
import { say, t } from "../words";
import { Button, LinkButton } from "./Button";
import { Icon, type IconName } from "./Icon";

/** It fades in late, so that a quick load shows nothing. `progress` runs from 0 to 1. */
export function Waiting({ text, progress }: { text?: string; progress?: number }) {
  const label = text ?? t("page.loading");
  return (
    <div class="state waiting" role="status">
      <span class="pips" aria-hidden="true">
        <i />
        <i />
        <i />
      </span>
      <p>{label}</p>
      {progress !== undefined && <progress value={progress} aria-label={label} />}
    </div>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  text?: string;
  /** Buttons for what to do next. */
  children?: ComponentChildren;
}

export function Empty({ icon, title, text, children }: EmptyProps) {
  return (
    <div class="state">
      <span class="plate">
        <Icon name={icon} />
      </span>
      <p class="state-title">{title}</p>
      {text && <p class="soft">{text}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?: () => void }) {
  const status = error instanceof ApiError ? error.status : undefined;
  const title = t(status === 404 ? "page.error.not_found" : "page.error.title");
  return (
    <div class="failure" role="alert">
      <Empty icon={status === 0 ? "offline" : "alert"} title={title} text={say(reasonOf(error))}>
        {retry && status !== 404 && (
          <Button kind="primary" icon="redo" onClick={retry}>
            {t("page.retry")}
          </Button>
        )}
        {location.pathname !== "/" && <LinkButton href="/">{t("page.home")}</LinkButton>}
      </Empty>
    </div>
  );
}
