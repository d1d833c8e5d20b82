import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./Icon";

interface Look {
  kind?: "plain" | "primary" | "quiet" | "danger";
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  class?: string;
  children?: ComponentChildren;
}

function dressed({ kind = "plain", icon, label, class: extra = "", children, ...rest }: Look) {
  return {
    class: `button ${kind} ${children ? "" : "icon-only"} ${extra}`,
    "aria-label": label,
    title: label,
    children: [icon && <Icon key="icon" name={icon} />, children],
    ...rest,
  };
}

export function Button(props: Look & Omit<ComponentProps<"button">, keyof Look>) {
  return <button type="button" {...dressed(props)} />;
}

export function LinkButton(props: Look & { href: string; download?: string }) {
  return <a {...dressed(props)} />;
}
