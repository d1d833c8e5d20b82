/**
 * The second half of a double tap, or a key that is held down, never does a second thing.
 *
 * It works on the whole page, because what the second tap hits is often not what the first did: a
 * dialog has opened, or the next turn has begun. A control that is meant to be pressed again and
 * again, such as a key of a keypad, opts out with `data-repeats`, on itself or on a parent. So
 * does a board whose squares are closer together than a slip of the finger: it asks `isRepeat`.
 */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 24;

const repeatsLetThrough = new WeakSet<Event>();

/** Whether this click on a control with `data-repeats` might be the second half of a double tap. */
export const isRepeat = (click: MouseEvent) => repeatsLetThrough.has(click);

export function guardAgainstRepeats(): void {
  let press: PointerEvent | undefined;
  /** The press whose click was last let through. */
  let heeded: PointerEvent | undefined;
  /** Whether that was on a control that repeats. It may have left the page since. */
  let mayRepeat = false;

  const isUnwanted = (event: MouseEvent) => isSecondTap(event) && !(mayRepeat && repeats(event));

  function isSecondTap(event: MouseEvent): boolean {
    if (!press || !heeded || press === heeded) return false;
    // A mouse counts its own clicks. Safari does not count a finger's.
    return (press.pointerType !== "mouse" || event.detail > 1) && areClose(heeded, press);
  }

  function onPointerDown(event: PointerEvent): void {
    press = event;
  }

  /** A list opens, and a field calls up the keyboard, before there is any click. */
  function onMouseDown(event: MouseEvent): void {
    if (isUnwanted(event) && event.target !== heeded?.target) event.preventDefault();
  }

  function onClick(click: MouseEvent): void {
    // A key's click has no count, and a label passes its click on within the same press.
    if (click.detail === 0 || !press || press === heeded) return;
    if (isUnwanted(click)) ignore(click);
    else {
      if (isSecondTap(click)) repeatsLetThrough.add(click);
      [heeded, mayRepeat] = [press, repeats(click)];
    }
  }

  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
}

function onKeyDown(event: KeyboardEvent): void {
  if (!event.repeat || repeats(event)) return;
  const presses =
    event.key === " "
      ? within(event, "button, [role=button], [role=gridcell]")
      : ["Enter", "Escape"].includes(event.key) && !within(event, "textarea");
  if (presses) ignore(event);
}

function areClose(first: PointerEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

function repeats(event: Event): boolean {
  return within(event, "[data-repeats]");
}

function within({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
