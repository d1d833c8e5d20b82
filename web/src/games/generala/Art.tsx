import { FlatDie } from "../Die";
import { Cup } from "./Cup";

export function GeneralaArt() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <rect x="11" y="19" width="140" height="94" rx="18" opacity="0.2" />
      <rect x="10" y="15" width="140" height="94" rx="18" fill="var(--wood)" />
      <rect x="14" y="19" width="132" height="86" rx="14" fill="var(--felt)" />
      <Cup transform="translate(14 9) rotate(-6) scale(.78)" />
      <FlatDie face={6} transform="translate(86 27) rotate(12) scale(.22)" />
      <FlatDie face={6} transform="translate(113 40) rotate(-14) scale(.22)" />
      <FlatDie face={1} transform="translate(81 56) rotate(-8) scale(.22)" />
      <FlatDie face={6} transform="translate(116 68) rotate(20) scale(.22)" />
      <FlatDie face={6} transform="translate(60 74) rotate(24) scale(.22)" />
    </svg>
  );
}
