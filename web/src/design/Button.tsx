import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./Icon";
import { useBusy } from "./useBusy";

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

type ButtonProps = Look &
  Omit<ComponentProps<"button">, keyof Look | "onClick"> & {
    /** While its promise is pending the button is busy. A failure is shown as a toast. */
    onClick?: (event: MouseEvent) => unknown;
  };

export function Button({ onClick, ...props }: ButtonProps) {
  const [busy, run] = useBusy();
  return (
    <button
      type="button"
      {...dressed(props)}
      {...(busy && { "aria-busy": true, "aria-disabled": true })}
      onClick={(event) => run(() => onClick?.(event))}
    />
  );
}

type LinkProps = Look & { href: string; download?: string; onClick?: (event: MouseEvent) => void };

export function LinkButton(props: LinkProps) {
  return <a {...dressed(props)} />;
}
