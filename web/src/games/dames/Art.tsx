import { Perspective } from "./geometry";
import { Piece } from "./Piece";
import { Surface } from "./Surface";

const VIEW = new Perspective("english", 0);
const SIDES = { black: [1, 3, 6, 7, 8, 12, 15], red: [18, 21, 24, 25, 27, 30, 32] };

export function DamesArt() {
  return (
    <svg viewBox="0 0 160 120" aria-hidden="true">
      <g transform="translate(76 59) rotate(6) scale(.115) translate(-400 -400)">
        <rect x="-25" y="-5" width="870" height="870" rx="30" opacity="0.2" />
        <rect x="-35" y="-35" width="870" height="870" rx="24" fill="var(--wood-dark)" />
        <Surface view={VIEW} numbered={false} />
        {(["black", "red"] as const).flatMap((colour) =>
          SIDES[colour].map((square) => {
            const { x, y } = VIEW.centre(square);
            return (
              <Piece key={square} colour={colour} transform={`translate(${x * 100} ${y * 100})`} />
            );
          }),
        )}
      </g>
      <Piece colour="red" queen transform="translate(130 88) scale(.44)" />
    </svg>
  );
}
