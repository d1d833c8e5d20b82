/** Members' names: sorting them, finding one, and choosing one. */
import { useState } from "preact/hooks";
import { Select } from "../../design/fields";
import { language, t } from "../../words";
import "./names.css";

interface Named {
  id: string;
  name: string;
}

/** A shorter list needs no search box. */
const LONG_LIST = 12;

export function byName<Each extends Named>(members: readonly Each[]): Each[] {
  const { compare } = new Intl.Collator(language());
  return members.toSorted((a, b) => compare(a.name, b.name));
}

/** Without capitals, accents or spare spaces, to tell whether two names are one. Ñ is a letter. */
export function folded(text: string): string {
  const letters = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/n\u0303/g, "ñ");
  return letters.replace(/\p{M}/gu, "").replace(/\s+/g, " ").trim();
}

/** Whether a search for `typed` finds this name. A keyboard with no Ñ finds Peña too. */
export function finds(typed: string, name: string): boolean {
  const searchable = (text: string) => folded(text).replace(/ñ/g, "n");
  return searchable(name).includes(searchable(typed));
}

/** A box to search a long list, and the members that it leaves, in alphabetical order. */
export function useSearch<Each extends Named>(members: readonly Each[]) {
  const [typed, setTyped] = useState("");
  const found = byName(members.filter(({ name }) => finds(typed, name)));
  const box = (members.length > LONG_LIST || typed !== "") && (
    <input
      type="search"
      aria-label={t("club.search")}
      placeholder={t("club.search")}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
  return { box, found };
}

interface Props {
  label: string;
  members: readonly Named[];
  value: string | undefined;
  /** Those who cannot be chosen, unless one is the `value`. */
  taken?: readonly (string | undefined)[];
  /** A last choice, whose value is "". */
  other?: string;
  onChange: (member: string | undefined) => void;
}

export function MemberSelect({ label, members, value, taken = [], other, onChange }: Props) {
  const free = byName(members.filter(({ id }) => id === value || !taken.includes(id)));
  const options: [string | undefined, string][] = [[undefined, t("club.choose")]];
  for (const { id, name } of free) options.push([id, name]);
  if (other) options.push(["", other]);
  return (
    <div class="member-select">
      <Select bare label={label} value={value} options={options} onChange={onChange} />
      <span aria-hidden="true">{options.find(([id]) => id === value)?.[1]}</span>
    </div>
  );
}
