// Puts plumbline's calls to your library. Keep this import first: it moves
// whatever the library prints to standard error.
import { Adapter } from "./plumbline-adapter.mjs";

const adapter = new Adapter("mylib");

adapter.on("rect.contains", ({ rect, point }) => {
  // Call your library here instead.
  const dx = point.x - rect.x;
  const dy = point.y - rect.y;
  return dx >= 0 && dx < rect.w && dy >= 0 && dy < rect.h;
});

await adapter.serve();
