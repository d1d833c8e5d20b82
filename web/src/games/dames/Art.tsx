import { readFen } from "./fen";
import { Perspective, USUAL_COLOURS } from "./geometry";
import { Piece } from "./Piece";
import { Scenery } from "./Surface";

const VIEW = new Perspective("english", 0);
const { pieces } = readFen("B:W18,21,24,25,27,30,32:B1,3,6,7,8,12,15", "english");

export function DamesArt() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <g transform="translate(76 59) rotate(6) scale(.115) translate(-400 -400)">
        <rect x="-25" y="-5" width="870" height="870" rx="30" opacity="0.2" />
        <rect x="-35" y="-35" width="870" height="870" rx="24" fill="var(--wood-dark)" />
        <Scenery view={VIEW} colours={USUAL_COLOURS.english} pieces={pieces} />
      </g>
      <Piece colour="red" queen transform="translate(130 88) scale(.44)" />
    </svg>
  );
}
