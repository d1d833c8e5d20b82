const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const TENTHS_UNDER = 10;

/** "2d 3h", "1:05:00", "4:59" or "0:09.3". It never shows more time than there is. */
export function clockFace(seconds: number, language: string, tenths: boolean): string {
  const whole = (unit: number, within = Infinity) => Math.floor((seconds % within) / unit);
  const pair = (count: number) => String(count).padStart(2, "0");
  const inUnit = (count: number, unit: string) =>
    count.toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
  if (seconds >= DAY) return `${inUnit(whole(DAY), "day")} ${inUnit(whole(HOUR, DAY), "hour")}`;
  const tail = pair(whole(1, MINUTE));
  if (seconds >= HOUR) return `${whole(HOUR)}:${pair(whole(MINUTE, HOUR))}:${tail}`;
  const tenth = tenths && seconds < TENTHS_UNDER ? `.${Math.floor(seconds * 10) % 10}` : "";
  return `${whole(MINUTE)}:${tail}${tenth}`;
}
