const LEFT = 400;
const SCALE = 200;
const ROW = 26;
/** A longer bar is cut off here, and its figure says so. */
const LONGEST = 1.4;

/** A bar chart, as SVG, of our time as a multiple of each peer's. */
export function chart(rows: { label: string; ratio: number }[]): string {
  const height = ROW * (rows.length + 1);
  const bars = rows.map(({ label, ratio }, index) => {
    const y = ROW * (index + 1);
    const width = Math.round(Math.min(ratio, LONGEST) * SCALE);
    return `<text x="${LEFT - 8}" y="${y + 14}" text-anchor="end">${label}</text>
<rect x="${LEFT}" y="${y}" width="${width}" height="18" fill="${ratio <= 1 ? "#20744a" : "#b3261e"}"/>
<text x="${LEFT + width + 6}" y="${y + 14}">${ratio.toFixed(2)}${ratio > LONGEST ? " (cut off)" : ""}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="800" height="${height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<path d="M${LEFT + SCALE} 20V${height}" stroke="#999"/>
<text x="${LEFT + SCALE}" y="14" text-anchor="middle">the peer's time</text>
${bars.join("\n")}
</svg>
`;
}
