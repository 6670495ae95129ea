// A small C library that stands for yours.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct Room {
  int x, y, width, height;
};

int room_has_tile(struct Room room, int x, int y);

#ifdef __cplusplus
}
#endif
