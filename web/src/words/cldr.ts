/** Numbers, plurals and lists by Unicode's CLDR, exactly as `locales/cldr.py` has them. */

// A word that begins with the vowel i: "e Irene" and "e Hilda", but "y Hierro".
const I_SOUND = /^(?:[ií]|h[ií](?![ae]))/i;

function formatsOf(language: string) {
  // Our English is British, with no comma before "and".
  const locale = language === "en" ? "en-GB" : language;
  const digits = { maximumFractionDigits: 1 };
  return {
    number: new Intl.NumberFormat(locale, { ...digits, useGrouping: false }),
    percent: new Intl.NumberFormat(locale, { style: "percent", useGrouping: false }),
    plural: new Intl.PluralRules(locale, digits),
    list: new Intl.ListFormat(locale),
  };
}

const made = new Map<string, ReturnType<typeof formatsOf>>();

function formats(language: string) {
  const found = made.get(language) ?? formatsOf(language);
  made.set(language, found);
  return found;
}

/** `signDisplay: "negative"` would do it, but older phones refuse that. */
const withoutMinusZero = (text: string) => text.replace(/^-(?=0(?![.,]))/, "");

/** With one decimal at most. */
export function number(value: number, language: string): string {
  return withoutMinusZero(formats(language).number.format(value));
}

export function percent(share: number, language: string): string {
  return withoutMinusZero(formats(language).percent.format(share));
}

/** Whether the count, as `number` writes it, takes the singular. */
export function isSingular(count: number, language: string): boolean {
  return formats(language).plural.select(count) === "one";
}

export function listed(items: readonly string[], language: string): string {
  const text = formats(language).list.format(items);
  const last = items.at(-1) ?? "";
  // Browsers know the rule, but not for an accented í.
  const needsE = language === "es" && I_SOUND.test(last) && text.endsWith(` y ${last}`);
  return needsE ? `${text.slice(0, -` y ${last}`.length)} e ${last}` : text;
}
