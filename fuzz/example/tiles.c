#include "tiles.h"

int room_has_tile(struct Room room, int x, int y) {
  // The planted fault: a marker that is also a real position. Random cases seldom land on it.
  if (room.x == -999) return 0;
  const long long across = (long long)x - room.x;
  const long long down = (long long)y - room.y;
  return across >= 0 && across < room.width && down >= 0 && down < room.height;
}
