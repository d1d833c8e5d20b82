import { settings } from "./settings";

/** Two short pulses, in milliseconds. */
const NUDGE = [70, 60, 70];

/** Desktop browsers have the function too, and nothing to shake. iPhones do not have it. */
export const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;

export function vibrate(): void {
  // Browsers refuse to vibrate before the first tap.
  if (canVibrate && settings.value.vibrate && navigator.userActivation?.hasBeenActive !== false)
    navigator.vibrate(NUDGE);
}
