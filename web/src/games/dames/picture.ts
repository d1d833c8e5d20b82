/** A position as a diagram for print: flat colours that a photocopy keeps apart, and numbers. */
import { type Colour, Perspective, SQUARES } from "./geometry";
import { CROWN } from "./Piece";
import type { Position } from "./position";

const CELL = 130;
const MARGIN = 40;
const CAPTION = 90;
const INK = "#1c1410";
const PAINT: Record<Colour, string> = { black: "#241e1c", red: "#e2584a", white: "#ffffff" };

export function drawPicture(
  canvas: HTMLCanvasElement,
  { layout, colours, pieces }: Position,
  facing: number,
  caption: string,
): void {
  const [view, side] = [new Perspective(layout, facing), 8 * CELL];
  canvas.width = side + 2 * MARGIN;
  canvas.height = canvas.width + (caption ? CAPTION : 0);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.fillStyle = "#ffffff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(MARGIN, MARGIN);
  pen.font = "22px sans-serif";
  for (const square of SQUARES) {
    const { x, y } = view.point(square);
    pen.fillStyle = "#d9bf9a";
    pen.fillRect(x * CELL, y * CELL, CELL, CELL);
    pen.fillStyle = INK;
    pen.fillText(`${square}`, x * CELL + 5, y * CELL + 23);
  }
  [pen.strokeStyle, pen.lineWidth] = [INK, 4];
  pen.strokeRect(0, 0, side, side);
  for (const { square, seat, queen } of pieces) {
    const { x, y } = view.centre(square);
    pen.save();
    pen.translate(x * CELL + 3, y * CELL + 5);
    drawPiece(pen, colours[seat] ?? "black", queen);
    pen.restore();
  }
  [pen.font, pen.textAlign] = ["52px Georgia, serif", "center"];
  pen.fillText(caption, side / 2, side + CAPTION - 5, side);
}

function drawPiece(pen: CanvasRenderingContext2D, colour: Colour, queen: boolean): void {
  pen.beginPath();
  pen.arc(0, 0, 0.36 * CELL, 0, 2 * Math.PI);
  pen.fillStyle = PAINT[colour];
  pen.fill();
  pen.stroke();
  pen.fillStyle = colour === "black" ? PAINT.white : INK;
  pen.scale(1.4, 1.4);
  if (queen) pen.fill(new Path2D(CROWN));
}
