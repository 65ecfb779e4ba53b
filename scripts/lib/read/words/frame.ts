import type { Matrix } from "../../base/geometry/matrix.ts";

/** From the frame of a line that runs `angle` degrees clockwise from level, to display space. `-angle` goes back. */
export function rotation(angle: number): Matrix {
  const cos = Math.cos((angle * Math.PI) / 180);
  const sin = Math.sin((angle * Math.PI) / 180);
  return angle % 90 === 0
    ? [Math.round(cos), Math.round(sin), -Math.round(sin), Math.round(cos), 0, 0]
    : [cos, sin, -sin, cos, 0, 0];
}
